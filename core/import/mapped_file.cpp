#include "core/import/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "core/support/error.h"

namespace temper {
namespace {

constexpr int64_t kMaxCopiedBytes = 1024;

[[noreturn]] void cannotRead(int code) {
  throw InputError("the file cannot be read: {}", std::generic_category().message(code));
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) throw InputError("there is no such file");
  if (error) cannotRead(error.value());
  if (!std::filesystem::is_regular_file(status)) throw InputError("this is not a regular file");
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) cannotRead(errno);
  size_ = lseek(descriptor, 0, SEEK_END);
  void* data = size_ == 0 ? nullptr : mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int code = errno;
  close(descriptor);
  if (data == MAP_FAILED) cannotRead(code);
  if (data) data_ = {static_cast<std::byte*>(data), [size = size_](std::byte* mapped) { munmap(mapped, size); }};
}

Tensor MappedFile::tensorAt(size_t offset, TensorType type) const {
  const int64_t length = type.bytes();
  ensure(offset <= size_ && static_cast<size_t>(length) <= size_ - offset, "a tensor must lie within its file");
  if (length > kMaxCopiedBytes) return {std::move(type), {data_, data_.get() + offset}};
  Tensor copy(std::move(type));
  std::copy_n(data_.get() + offset, length, copy.bytes().data());
  return copy;
}

void MappedFile::evict() const { madvise(data_.get(), size_, MADV_DONTNEED); }

}  // namespace temper
