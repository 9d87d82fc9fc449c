#include <algorithm>

#include "engine/cat.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {
namespace {

// The nearest of the 256 colours that nearly every terminal has: a 6x6x6 cube from 16 on.
int TerminalColour(Ink ink) {
  if (ink == kWallInk) return 236;  // From the ramp of greys; the cube has none this dark.
  const auto level = [](int part) { return part < 48 ? 0 : std::max(1, (part - 35) / 40); };
  const Rgb colour = ColourOf(ink);
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

class TextPainter {
 public:
  TextPainter(const Scene& scene, TextStyle style) : scene_(scene), colour_(style.colour) {
    const int64_t digits = std::ssize(Cat(std::max(scene.farthest(), 0)));
    numbers_ =
        scene.has_distances() && (!colour_ || scene.grid().cols * (digits + 1) <= style.columns);
    width_ = colour_ ? 2 : 1;
    if (numbers_) width_ = digits + 1;
  }

  void Draw(const WritePiece& write) {
    auto next_mark = scene_.marks().begin();
    for (Cell cell; cell.row < scene_.grid().rows; ++cell.row) {
      for (cell.col = 0; cell.col < scene_.grid().cols; ++cell.col) {
        const Mark* mark = nullptr;
        while (next_mark != scene_.marks().end() && next_mark->cell == cell) mark = &*next_mark++;
        if (colour_) {
          DrawColoured(cell, mark);
        } else {
          DrawPlain(cell, mark);
        }
        FlushIfLarge(out_, write);
      }
      out_.Append(colour_ ? "\x1b[0m\n" : "\n");
      ink_ = -1;
    }
    if (colour_ && !numbers_ && scene_.farthest() >= 0) DrawLegend();
    write(out_.view());
  }

 private:
  void DrawLegend() {
    constexpr int kSwatches = 16;
    out_.Append("0 ");
    for (int i = 0; i < kSwatches; ++i)
      out_.Append(Cat("\x1b[48;5;", TerminalColour(HeatInk(i, kSwatches - 1)), "m "));
    out_.Append(Cat("\x1b[0m ", scene_.farthest(), "\n"));
  }

  void DrawPlain(Cell cell, const Mark* mark) {
    const bool open = scene_.grid().IsOpen(cell);
    if (numbers_) {
      if (cell.col > 0) out_.Append(' ');
      const int32_t distance = scene_.DistanceAt(cell);
      if (distance >= 0) {
        Pad(Cat(distance), width_ - 1, ' ');
      } else {
        Pad(open ? "." : "#", width_ - 1, open ? ' ' : '#');
      }
    } else if (mark != nullptr) {
      out_.Append(mark->letter);
    } else if (scene_.IsOnRoute(cell)) {
      out_.Append(open ? '*' : '%');
    } else {
      out_.Append(open ? '.' : '#');
    }
  }

  void DrawColoured(Cell cell, const Mark* mark) {
    Ink ink = scene_.IsOnRoute(cell) ? kRouteInk : scene_.GroundAt(cell);
    if (mark != nullptr) ink = mark->ink;
    if (ink != ink_) {
      out_.Append(
          Cat("\x1b[38;5;", ink >= kFirstHeatInk ? 16 : 231, ";48;5;", TerminalColour(ink), "m"));
      ink_ = ink;
    }
    if (numbers_ && scene_.DistanceAt(cell) >= 0) {
      Pad(Cat(scene_.DistanceAt(cell)), width_, ' ');
    } else if (mark != nullptr) {
      Pad({&mark->letter, 1}, width_, ' ');
    } else {
      Pad("", width_, scene_.GroundAt(cell) == kBrokenWallInk ? '%' : ' ');
    }
  }

  void Pad(std::string_view text, int64_t width, char filler) {
    for (int64_t i = std::ssize(text); i < width; ++i) out_.Append(filler);
    out_.Append(text);
  }

  const Scene& scene_;
  bool colour_;
  bool numbers_;
  int64_t width_;  // Of a cell, in characters.
  int ink_ = -1;   // The one that the terminal is set to.
  TextBuffer out_;
};

}  // namespace

void DrawText(const Scene& scene, TextStyle style, const WritePiece& write) {
  TextPainter(scene, style).Draw(write);
}

}  // namespace bitmaze
