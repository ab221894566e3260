#include "app/gui/widgets/animated_gif.h"

#include <gif_lib.h>

#include <QHash>

#include "core/support/error.h"

namespace temper::gui {
namespace {

constexpr int kColors = 256;
/// For a pixel that is as in the frame before, which is most of them.
constexpr GifPixelType kUnchanged = kColors - 1;
constexpr int kLastFrameMs = 2500;

QList<QRgb> commonestColors(std::initializer_list<QImage> images) {
  QHash<QRgb, int> counts;
  for (const QImage& image : images) {
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) ++counts[image.pixel(x, y)];
    }
  }
  QList<QRgb> colors = counts.keys();
  std::ranges::sort(colors, std::greater(), [&](QRgb color) { return std::pair(counts[color], color); });
  return colors.mid(0, kUnchanged);
}

int append(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

}  // namespace

QByteArray animatedGif(int frames, int frameMs, const std::function<QImage(int)>& frameAt,
                       const std::stop_token& stop) {
  const QImage first = frameAt(0);
  const QList<QRgb> colors = commonestColors({first, frameAt(frames - 1)});
  std::array<GifColorType, kColors> entries{};
  std::ranges::transform(colors, entries.begin(), [](QRgb color) {
    return GifColorType{static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                        static_cast<GifByteType>(qBlue(color))};
  });
  const ColorMapObject palette{kColors, 8, false, entries.data()};

  QByteArray bytes;
  int error = 0;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file(EGifOpen(&bytes, append, &error),
                                                            [](GifFileType* open) { EGifCloseFile(open, nullptr); });
  const auto check = [&](bool done) {
    if (!done) throw RunError("the animation cannot be made: {}", GifErrorString(file ? file->Error : error));
  };
  check(file != nullptr);
  EGifSetGifVersion(file.get(), true);
  check(EGifPutScreenDesc(file.get(), first.width(), first.height(), 8, 0, &palette));
  check(EGifPutExtensionLeader(file.get(), APPLICATION_EXT_FUNC_CODE) &&
        EGifPutExtensionBlock(file.get(), 11, "NETSCAPE2.0") && EGifPutExtensionBlock(file.get(), 3, "\1\0\0") &&
        EGifPutExtensionTrailer(file.get()));

  QImage before;
  std::vector<GifPixelType> line(first.width());
  for (int frame = 0; frame < frames; ++frame) {
    if (stop.stop_requested()) throw Interrupted();
    const QImage image = frameAt(frame).convertToFormat(QImage::Format_Indexed8, colors);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, (frame + 1 == frames ? kLastFrameMs : frameMs) / 10,
                                       kUnchanged};
    std::array<GifByteType, 4> extension{};
    check(EGifPutExtension(file.get(), GRAPHICS_EXT_FUNC_CODE,
                           static_cast<int>(EGifGCBToExtension(&control, extension.data())), extension.data()));
    check(EGifPutImageDesc(file.get(), 0, 0, image.width(), image.height(), false, nullptr));
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const uchar index = image.constScanLine(y)[x];
        line[x] = frame > 0 && index == before.constScanLine(y)[x] ? kUnchanged : index;
      }
      check(EGifPutLine(file.get(), line.data(), image.width()));
    }
    before = image;
  }
  file.reset();
  return bytes;
}

}  // namespace temper::gui
