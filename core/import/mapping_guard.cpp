#include "core/import/mapping_guard.h"

#include <sys/mman.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace temper {

/// Slots are used again but never freed, so the handler can walk them without a lock.
struct MappingGuard::Slot {
  std::atomic<std::byte*> begin = nullptr;
  std::atomic<size_t> size = 0;
  std::atomic<bool> tripped = false;
  bool taken = false;
  Slot* next = nullptr;
};

namespace {

std::atomic<MappingGuard::Slot*> guardSlots = nullptr;
std::mutex guardSlotsMutex;
struct sigaction earlierBusAction;

void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
  const auto* address = static_cast<const std::byte*>(info->si_addr);
  for (MappingGuard::Slot* slot = guardSlots; slot && info->si_code > 0; slot = slot->next) {
    std::byte* begin = slot->begin;
    if (!begin || address < begin || address >= begin + slot->size) continue;
    slot->tripped = true;
    if (mmap(begin, slot->size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) return;
  }
  sigaction(SIGBUS, &earlierBusAction, nullptr);
  raise(SIGBUS);
}

}  // namespace

MappingGuard::MappingGuard(std::span<std::byte> mapping) {
  const std::scoped_lock lock(guardSlotsMutex);
  if (!guardSlots) {
    struct sigaction action{};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &earlierBusAction);
  }
  for (slot_ = guardSlots; slot_ && slot_->taken;) slot_ = slot_->next;
  if (!slot_) guardSlots = slot_ = new Slot{.next = guardSlots};
  slot_->taken = true;
  slot_->tripped = false;
  slot_->size = mapping.size();
  slot_->begin = mapping.data();
}

MappingGuard::~MappingGuard() {
  const std::scoped_lock lock(guardSlotsMutex);
  slot_->begin = nullptr;
  slot_->taken = false;
}

bool MappingGuard::tripped() const { return slot_->tripped; }

}  // namespace temper
