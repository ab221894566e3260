#include "backends/worker/channel.h"

#include <QTest>
#include <random>

#include "core/graph/weight.h"

using namespace temper;
using namespace temper::worker;

namespace {

/// Gives back what was written, in pieces of random size.
class Loop final : public Stream {
public:
  explicit Loop(uint64_t seed = 0) : random_(seed) {}

  size_t read(std::span<std::byte> into) override {
    const size_t count = bytes.copy(reinterpret_cast<char*>(into.data()), piece(into.size()));
    bytes.erase(0, count);
    return count;
  }

  size_t write(std::span<const std::byte> from) override {
    const size_t count = piece(from.size());
    bytes.append(reinterpret_cast<const char*>(from.data()), count);
    return count;
  }

  std::string bytes;

private:
  size_t piece(size_t most) { return std::min<size_t>(most, 1 + random_() % 700); }

  std::mt19937_64 random_;
};

Tensor noise(int64_t count) { return materialise(SeededTensor{.type = {DType::F32, {count}}, .seed = 1}); }

}  // namespace

class ChannelTest : public QObject {
  Q_OBJECT

private slots:
  void messagesSurviveAnyFragmentation() {
    for (uint64_t seed = 0; seed < 20; ++seed) {
      Loop loop(seed);
      Channel channel(loop);
      const Message sent{{{"name", "two\nlines"}}, {noise(static_cast<int64_t>(seed) * 50), noise(3)}};
      QVERIFY(channel.send(sent));
      QVERIFY(channel.send(sent));
      for (int copy = 0; copy < 2; ++copy) {
        const Message received = channel.receive().value();
        QCOMPARE(received.fields.at("name").get<std::string>(), "two\nlines");
        QVERIFY(std::ranges::equal(received.tensors, sent.tensors, {}, &Tensor::doubles, &Tensor::doubles));
      }
      QVERIFY(!channel.receive());
    }
  }

  void aChangedByteIsNoticed() {
    Loop loop;
    Channel channel(loop);
    channel.send({{{"op", "weight"}}, {noise(100)}});
    ++loop.bytes.end()[-2];
    QVERIFY_THROWS_EXCEPTION(ProtocolError, channel.receive());
  }

  void halfAMessageIsNone() {
    Loop loop;
    Channel channel(loop);
    channel.send({{{"op", "weight"}}, {noise(100)}});
    loop.bytes.resize(loop.bytes.size() - 2);
    QVERIFY(!channel.receive());
  }

  void readingGoesOnAfterRubbish() {
    Loop loop;
    loop.bytes = "Welcome!\n{\"protocol\":1}\r\n";
    Channel channel(loop);
    QVERIFY_THROWS_EXCEPTION(ProtocolError, channel.receive());
    QCOMPARE(channel.receive().value().fields.at("protocol").get<int>(), 1);
  }
};

QTEST_APPLESS_MAIN(ChannelTest)
#include "channel_test.moc"
