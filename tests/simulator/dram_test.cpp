#include "simulator/dram.h"

#include <QTest>
#include <deque>

using namespace temper::sim;

namespace {

constexpr BankedDram kHbm{4, 16, 1024, 1064, 2, 13, 13, 13, 31, 15, 329, 3666};
constexpr BankedDram kDdr{1, 16, 8192, 625, 4, 22, 22, 22, 52, 24, 560, 12480};

struct Packet {
  std::vector<Run> runs;
  bool write = false;
};

/// A first-ready controller that takes no shortcut: at each clock, each bus may serve the oldest request whose row is
/// open, and may open or close one row.
class RequestByRequest {
public:
  RequestByRequest(const BankedDram& spec, int64_t requestBytes)
      : spec_(spec), requestBytes_(requestBytes), buses_(spec.buses) {
    for (Bus& bus : buses_) bus.banks.resize(spec.banks);
  }

  /// Keeps so many packets in flight, as a DMA queue does.
  int64_t clocksFor(std::span<const Packet> packets, size_t inFlight) {
    left_.assign(packets.size(), 0);
    doneAt_.assign(packets.size(), 0);
    size_t sent = 0;
    for (size_t oldest = 0; oldest < packets.size(); ++now_) {
      while (oldest < sent && left_[oldest] == 0 && doneAt_[oldest] <= now_) ++oldest;
      for (; sent < std::min(packets.size(), oldest + inFlight); ++sent) send(packets[sent], sent);
      for (Bus& bus : buses_) tick(bus);
    }
    return std::ranges::max(doneAt_);
  }

private:
  struct Request {
    int64_t row = 0;
    int64_t order = 0;
    size_t packet = 0;
    bool write = false;
  };
  struct Bank {
    std::deque<Request> waiting;
    int64_t row = -1;
    int64_t readyAt = 0;
    int64_t mayCloseAt = 0;
  };
  struct Bus {
    std::vector<Bank> banks;
    int64_t freeAt = 0;
  };

  void send(const Packet& packet, size_t number) {
    for (const Run& run : packet.runs) {
      for (int64_t address = run.address; address < run.address + run.bytes;
           address += requestBytes_, ++left_[number]) {
        const DramPlace place = placeOf(spec_, address);
        buses_[place.bus].banks[place.bank].waiting.push_back({place.row, requests_++, number, packet.write});
      }
    }
  }

  void tick(Bus& bus) {
    const int64_t phase = now_ % spec_.refi;
    if (phase >= spec_.refi - spec_.rcd - spec_.rfc - spec_.rp && phase < spec_.refi - spec_.rcd) {
      for (Bank& bank : bus.banks) bank.row = -1;
      return;
    }
    Bank* hit = nullptr;
    Bank* miss = nullptr;
    for (Bank& bank : bus.banks) {
      if (bank.waiting.empty() || now_ < bank.readyAt) continue;
      const auto ready = std::ranges::find(bank.waiting, bank.row, &Request::row);
      if (ready != bank.waiting.end()) std::rotate(bank.waiting.begin(), ready, ready + 1);
      if (ready == bank.waiting.end() && bank.row >= 0 && now_ < bank.mayCloseAt) continue;
      Bank*& oldest = ready != bank.waiting.end() ? hit : miss;
      if (!oldest || bank.waiting.front().order < oldest->waiting.front().order) oldest = &bank;
    }
    if (miss) changeRow(*miss);
    if (!hit || now_ < bus.freeAt) return;
    const Request request = hit->waiting.front();
    hit->waiting.pop_front();
    bus.freeAt = now_ + spec_.burst;
    hit->mayCloseAt = std::max(hit->mayCloseAt, bus.freeAt + (request.write ? spec_.cl + spec_.wr : 0));
    doneAt_[request.packet] = bus.freeAt + spec_.cl;
    --left_[request.packet];
  }

  void changeRow(Bank& bank) {
    const bool closes = bank.row >= 0;
    bank.row = closes ? -1 : bank.waiting.front().row;
    bank.readyAt = now_ + (closes ? spec_.rp : spec_.rcd);
    bank.mayCloseAt = now_ + spec_.ras;
  }

  BankedDram spec_;
  int64_t requestBytes_;
  std::vector<Bus> buses_;
  std::vector<int64_t> left_;
  std::vector<int64_t> doneAt_;
  int64_t now_ = 0;
  int64_t requests_ = 0;
};

int64_t shortcutClocks(const BankedDram& spec, int64_t requestBytes, std::span<const Packet> packets, size_t inFlight) {
  Dram dram(spec, requestBytes);
  Traffic traffic;
  std::vector<int64_t> doneAt;
  for (const Packet& packet : packets) {
    const int64_t arrival = doneAt.size() < inFlight ? 0 : doneAt[doneAt.size() - inFlight];
    doneAt.push_back(
        std::max(dram.serve(packet.runs, arrival, packet.write, traffic), doneAt.empty() ? 0 : doneAt.back()));
  }
  return doneAt.back();
}

/// One to three tiles of random widths and strides, which take turns packet by packet. The third is stored.
std::vector<Packet> randomPackets(std::mt19937_64& random, int64_t packetBytes) {
  struct Tile {
    int64_t address = 0;
    int64_t runBytes = 0;
    int64_t strideBytes = 0;
  };
  std::vector<Tile> tiles(1 + random() % 3);
  for (Tile& tile : tiles) {
    const int64_t runBytes = int64_t{64} << random() % 7;
    tile = {static_cast<int64_t>(random() % 65536) * 4096, runBytes,
            runBytes * static_cast<int64_t>(1 + random() % 12)};
  }
  std::vector<Packet> packets(96);
  for (size_t number = 0; number < packets.size(); ++number) {
    Tile& tile = tiles[number % tiles.size()];
    packets[number].write = number % tiles.size() == 2;
    for (int64_t bytes = 0; bytes < packetBytes; bytes += tile.runBytes, tile.address += tile.strideBytes) {
      packets[number].runs.push_back({tile.address, tile.runBytes});
    }
  }
  return packets;
}

}  // namespace

class DramTest : public QObject {
  Q_OBJECT

private slots:
  void timesAHitAMissAndAConflict() {
    Dram dram(kHbm, 32);
    Traffic traffic;
    const auto read = [&](int64_t address, int64_t arrival) {
      return dram.serve(std::array{Run{address, 32}}, arrival, false, traffic) - arrival;
    };
    QCOMPARE(read(0, 0), kHbm.rcd + kHbm.burst + kHbm.cl);
    QCOMPARE(read(64, 100), kHbm.burst + kHbm.cl);
    int64_t rival = kHbm.rowBytes;
    while (placeOf(kHbm, rival).bus != placeOf(kHbm, 0).bus || placeOf(kHbm, rival).bank != placeOf(kHbm, 0).bank)
      rival += kHbm.rowBytes;
    QCOMPARE(read(rival, 200), kHbm.rp + kHbm.rcd + kHbm.burst + kHbm.cl);
    // The row that has just been opened must stay open for tRAS.
    QCOMPARE(read(0, 200), kHbm.rp + kHbm.ras + kHbm.rp + kHbm.rcd + kHbm.burst + kHbm.cl);
    QVERIFY(traffic.rowHits == 1);
    QVERIFY(traffic.rowMisses == 3);
  }

  void refreshStopsTheBusAndClosesTheRows() {
    const int64_t begins = kHbm.refi - kHbm.rcd - kHbm.rfc - kHbm.rp;
    for (const int64_t arrival : {begins - kHbm.burst, begins}) {
      Dram dram(kHbm, 32);
      Traffic traffic;
      dram.serve(std::array{Run{0, 32}}, 0, false, traffic);
      const int64_t done = dram.serve(std::array{Run{32, 32}}, arrival, false, traffic);
      QVERIFY(arrival < begins ? done == begins + kHbm.cl : done > kHbm.refi + kHbm.cl);
      QCOMPARE(traffic.rowMisses, arrival < begins ? 1 : 2);
    }
  }

  void theShortcutsAreWithinThreePercent() {
    double worst = 0;
    for (uint64_t seed = 0; seed < 40; ++seed) {
      std::mt19937_64 random(seed);
      const bool hbm = seed % 2 == 0;
      const std::vector<Packet> packets = randomPackets(random, 4096);
      const auto exact =
          static_cast<double>(RequestByRequest(hbm ? kHbm : kDdr, hbm ? 32 : 64).clocksFor(packets, hbm ? 8 : 4));
      const double error =
          static_cast<double>(shortcutClocks(hbm ? kHbm : kDdr, hbm ? 32 : 64, packets, hbm ? 8 : 4)) / exact - 1;
      worst = std::max(worst, std::abs(error));
    }
    QVERIFY2(worst < 0.03, qPrintable(QString::number(worst)));
  }
};

QTEST_APPLESS_MAIN(DramTest)
#include "dram_test.moc"
