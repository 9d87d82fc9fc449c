// One PNG image is one maze, and one pixel is one cell.
#include <memory>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/images/pixels.h"
#include "io/formats/images/png_reader.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

// The type of an image that is not a PNG; empty if it is none that is known.
std::string_view OtherImageType(std::string_view head, std::string_view name) {
  using std::string_view_literals::operator""sv;
  const auto holds = [head](size_t at, std::string_view magic) {
    return head.size() >= at && head.substr(at).starts_with(magic);
  };
  if (holds(0, "\xff\xd8\xff")) return "JPEG";
  if (holds(0, "GIF87a") || holds(0, "GIF89a")) return "GIF";
  if (holds(0, "BM") && holds(6, "\0\0\0\0"sv)) return "BMP";
  if (holds(0, "II*\0"sv) || holds(0, "MM\0*"sv)) return "TIFF";
  if (holds(0, "RIFF") && holds(8, "WEBP")) return "WebP";
  if (holds(4, "ftypavif")) return "AVIF";
  if (holds(4, "ftypheic") || holds(4, "ftypmif1")) return "HEIF";
  if (holds(0, "<svg") || (holds(0, "<?xml") && head.find("<svg") != std::string_view::npos)) {
    return "SVG";
  }
  // "P1" alone could be the title of a text maze.
  if (holds(0, "P") && name.ends_with(".pbm")) return "PBM";
  if (holds(0, "P") && name.ends_with(".ppm")) return "PPM";
  return {};
}

class PngDecoder : public Decoder {
 public:
  explicit PngDecoder(Settings settings) : settings_(std::move(settings)) {}

  void Next(Cursor& cursor, RecordBuilder& builder, Attachment* /*scratch*/) const override {
    builder.Begin(settings_, 0);
    ReadPng(cursor, builder);
    if (!builder.failed() && cursor.Peek(kPngMagic.size()).starts_with(kPngMagic)) {
      return builder.Finish();  // Images that were joined, as by cat.
    }
    while (!cursor.AtEnd()) cursor.Skip(cursor.Buffered().size());
    builder.Finish();
  }

 private:
  Settings settings_;
};

bool IsImage(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  return head.starts_with(kPngMagic.substr(0, 4)) || !OtherImageType(head, name).empty();
}

Opened OpenImage(const Document& document, const Settings& settings) {
  const std::string head = document.bytes->ReadString(0, kPngMagic.size());
  if (head != kPngMagic) {
    const std::string_view type =
        OtherImageType(document.bytes->ReadString(0, 1 << 16), document.name);
    if (type.empty()) throw BadInput("this is not a PNG image, or its first bytes are damaged");
    throw BadInput(
        Cat("the image's type is ", type, "; only PNG and PGM are read, so save it as PNG"));
  }
  return {.decoder = std::make_shared<PngDecoder>(settings),
          .convention = ColourRules(settings).Describe()};
}

}  // namespace

Format PngFormat() {
  return {.name = "png",
          .summary = "a PNG image, one pixel a cell",
          .rank = Format::Rank::kMagicNumber,
          .recognises = IsImage,
          .open = OpenImage};
}

}  // namespace bitmaze
