#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"
#include "engine/cat.h"
#include "io/write/markup.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {
namespace {

std::string Hex(Ink ink) {
  const Rgb colour = ColourOf(ink);
  return absl::StrFormat("#%02x%02x%02x", colour.red, colour.green, colour.blue);
}

// The frontier spreads for this share of each turn of an animation. The whole picture then rests.
constexpr double kSpreadingShare = 0.8;
constexpr int64_t kSvgLegendHeight = 30;
constexpr int64_t kSvgLegendWidth = 240;

// Gives an attribute each of its values from the matching time on, in every turn.
std::string Animation(const Scene& scene, const char* attribute, std::string_view values,
                      std::string_view times) {
  const double seconds = std::clamp(0.2 * scene.farthest(), 3.0, 10.0);
  return absl::StrFormat(
      R"(<animate attributeName="%s" values="%s" keyTimes="%s" calcMode="discrete" dur="%gs" repeatCount="indefinite"/>)",
      attribute, ToAbsl(values), ToAbsl(times), seconds);
}

// The cells of one colour are floor, then the frontier, and then have their colour.
std::string FrontierAnimation(const Scene& scene, Ink ink) {
  const int steps = std::clamp(scene.farthest(), 1, kHeatInks - 1);
  const int step = ((ink - kFirstHeatInk) * steps + kHeatInks - 2) / (kHeatInks - 1);
  const auto time = [&](int reached) { return kSpreadingShare * reached / (steps + 1); };
  return Animation(scene, "fill", Cat(Hex(kFloorInk), ";", Hex(kRouteInk), ";", Hex(ink)),
                   absl::StrFormat("0;%.4f;%.4f", time(step), time(step + 1)));
}

// One path for each colour and band of rows: few elements, and none too long for an XML parser.
void DrawSvgGround(const Scene& scene, const Layout& layout, bool spreads,
                   const WritePiece& write) {
  constexpr size_t kBandBytes = size_t{1} << 18;
  std::array<std::string, kInks> paths;
  size_t held = 0;
  const auto flush = [&] {
    for (int ink = 0; ink < kInks; ++ink) {
      if (paths[ink].empty()) continue;
      write(Cat("<path fill=\"", Hex(ink), "\" d=\"", paths[ink],
                spreads && ink >= kFirstHeatInk
                    ? Cat("\">", FrontierAnimation(scene, ink), "</path>\n")
                    : "\"/>\n"));
      paths[ink].clear();
    }
    held = 0;
  };
  const Grid& grid = scene.grid();
  for (int64_t row = 0; row < grid.rows; ++row) {
    for (int64_t col = 0, end = 0; col < grid.cols; col = end) {
      const Ink ink = scene.GroundAt({row, col});
      for (end = col + 1; end < grid.cols && scene.GroundAt({row, end}) == ink;) ++end;
      if (ink == kFloorInk) continue;
      const int64_t width = layout.Edge(end) - layout.Edge(col);
      const std::string box = Cat("M", layout.Edge(col), " ", layout.Edge(row), "h", width, "v",
                                  layout.Edge(row + 1) - layout.Edge(row), "h-", width, "z");
      paths[ink] += box;
      held += box.size();
      if (held > kBandBytes) flush();
    }
  }
  flush();
}

void DrawSvgRoute(const Scene& scene, const Layout& layout, TextBuffer& out,
                  const WritePiece& write) {
  constexpr size_t kLegsPerLine = 10000;
  const std::vector<Cell>& route = scene.route();
  for (size_t first = 0; first + 1 < route.size(); first += kLegsPerLine) {
    out.Append(absl::StrFormat(R"(<polyline fill="none" stroke="%s" stroke-width="%g" )"
                               R"(stroke-linejoin="round" stroke-linecap="round" points=")",
                               Hex(kRouteInk), layout.route_width()));
    for (size_t i = first; i < route.size() && i <= first + kLegsPerLine; ++i) {
      out.Append(absl::StrFormat("%s%.12g,%.12g", i == first ? "" : " ",
                                 layout.Middle(route[i].col), layout.Middle(route[i].row)));
    }
    out.Append("\"/>\n");
    FlushIfLarge(out, write);
  }
}

void DrawSvgMark(const Mark& mark, const Layout& layout, TextBuffer& out) {
  const double x = layout.Middle(mark.cell.col);
  const double y = layout.Middle(mark.cell.row);
  const double radius = layout.mark_radius();
  if (mark.shape == Mark::Shape::kCross) {
    const double arm = std::max(0.7 * radius, 3.0);
    for (const Ink ink : {kFloorInk, mark.ink}) {
      out.Append(absl::StrFormat(
          R"(<path d="M%1$.12g %2$.12gl%3$g %3$gm0-%3$gl-%3$g %3$g" stroke="%4$s" stroke-width="%5$g" stroke-linecap="round"/>)"
          "\n",
          x - arm, y - arm, 2 * arm, Hex(ink), arm * (ink == kFloorInk ? 0.9 : 0.5)));
    }
    return;
  }
  out.Append(
      absl::StrFormat(R"(<rect x="%.12g" y="%.12g" width="%g" height="%g" rx="%g" fill="%s"/>)"
                      R"(<text x="%.12g" y="%.12g">%c</text>)"
                      "\n",
                      x - radius, y - radius, 2 * radius, 2 * radius,
                      mark.shape == Mark::Shape::kDisc ? radius : radius / 5, Hex(mark.ink), x,
                      y + radius * 0.45, mark.letter));
}

void DrawSvgNumbers(const Scene& scene, const Layout& layout, TextBuffer& out,
                    const WritePiece& write) {
  const auto cell = static_cast<double>(layout.cell());
  const double size =
      std::min(0.44 * cell + 1, 1.45 * cell / static_cast<double>(Cat(scene.farthest()).size()));
  out.Append(absl::StrFormat(R"(<g fill="%s" font-size="%.3g">)"
                             "\n",
                             Hex(kWallInk), size));
  for (Cell at; at.row < scene.grid().rows; ++at.row) {
    for (at.col = 0; at.col < scene.grid().cols; ++at.col) {
      if (scene.DistanceAt(at) < 0) continue;
      out.Append(absl::StrFormat(R"(<text x="%g" y="%g"%s>%d</text>)", layout.Middle(at.col),
                                 layout.Middle(at.row) + 0.35 * size,
                                 scene.IsUnderLine(at) ? " fill=\"#fff\"" : "",
                                 scene.DistanceAt(at)));
    }
    out.Append('\n');
    FlushIfLarge(out, write);
  }
  out.Append("</g>\n");
}

// The colours from 0 to the farthest distance.
void DrawSvgLegend(int32_t farthest, int64_t y, TextBuffer& out) {
  constexpr int kLeft = 20, kSwatches = 24, kSwatchWidth = 5;
  for (int i = 0; i < kSwatches; ++i) {
    out.Append(absl::StrFormat(R"(<path d="M%1$d %2$dh%3$dv14h-%3$dz" fill="%4$s"/>)",
                               kLeft + i * kSwatchWidth, y + 8, kSwatchWidth + 1,
                               Hex(HeatInk(i, kSwatches - 1))));
  }
  out.Append(absl::StrFormat(
      R"(<g fill="%1$s" font-size="13" text-anchor="start"><text x="6" y="%2$d">0</text><text x="%3$d" y="%2$d">%4$d %5$s</text></g>)"
      "\n",
      Hex(kWallInk), y + 20, kLeft + kSwatches * kSwatchWidth + 7, farthest,
      farthest == 1 ? "move" : "moves"));
}

struct SvgScene {
  SvgScene(const Scene& shown, int64_t side)
      : scene(shown),
        layout(scene, side, scene.grid().scale == 1 ? 1 : 3),
        width(
            std::max(layout.Edge(scene.grid().cols), scene.farthest() >= 0 ? kSvgLegendWidth : 0)),
        height(layout.Edge(scene.grid().rows) + (scene.farthest() >= 0 ? kSvgLegendHeight : 0)) {}

  // All that lies within the <svg> element.
  void Draw(std::string_view title, bool spreads, const WritePiece& write) const {
    write(
        absl::StrFormat("<title>%s</title>\n<g shape-rendering=\"crispEdges\">\n<rect width=\"%d\" "
                        "height=\"%d\" fill=\"%s\"/>\n",
                        MarkupText(title), width, height, Hex(kFloorInk)));
    DrawSvgGround(scene, layout, spreads, write);
    TextBuffer out;
    out.Append("</g>\n<g font-family=\"sans-serif\" text-anchor=\"middle\">\n<g>");
    if (spreads) out.Append(Animation(scene, "opacity", "0;1", Cat("0;", kSpreadingShare)));
    DrawSvgRoute(scene, layout, out, write);
    if (layout.has_numbers()) DrawSvgNumbers(scene, layout, out, write);
    out.Append(absl::StrFormat("</g>\n<g fill=\"#fff\" font-weight=\"bold\" font-size=\"%g\">\n",
                               layout.mark_radius() * 1.3));
    for (const Mark& mark : scene.marks()) {
      DrawSvgMark(mark, layout, out);
      FlushIfLarge(out, write);
    }
    out.Append("</g>\n");
    if (scene.farthest() >= 0) DrawSvgLegend(scene.farthest(), height - kSvgLegendHeight, out);
    out.Append("</g>\n");
    write(out.view());
  }

  const Scene& scene;
  Layout layout;
  int64_t width;
  int64_t height;
};

std::string SvgOpening(int64_t width, int64_t height) {
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">)"
      "\n",
      width, height);
}

}  // namespace

void DrawSvg(const Scene& scene, std::string_view title, bool spreads, const WritePiece& write) {
  const SvgScene picture(scene, Layout::kImageSide);
  write(SvgOpening(picture.width, picture.height));
  picture.Draw(title, spreads, write);
  write("</svg>\n");
}

// Each picture is scaled to fit its place.
void DrawSvgSheet(std::span<const Tile> tiles, bool spreads, const WritePiece& write) {
  constexpr int64_t kGap = 20, kHead = 22, kSide = Layout::kSideOnSheet;
  const auto scale_of = [](const SvgScene& picture) {
    return double{kSide} / static_cast<double>(std::max(picture.width, picture.height));
  };
  int64_t tallest = 0;
  for (const Tile& tile : tiles) {
    if (tile.scene == nullptr) continue;
    const SvgScene picture(*tile.scene, kSide);
    tallest = std::max<int64_t>(
        tallest, std::llround(scale_of(picture) * static_cast<double>(picture.height)));
  }
  const int64_t columns = SheetColumns(tiles.size());
  write(SvgOpening(kGap + columns * (kSide + kGap),
                   kGap + (std::ssize(tiles) + columns - 1) / columns * (kHead + tallest + kGap)));
  write("<rect width=\"100%\" height=\"100%\" fill=\"#e9ecf1\"/>\n");
  for (int64_t i = 0; i < std::ssize(tiles); ++i) {
    const Tile& tile = tiles[i];
    const int64_t x = kGap + i % columns * (kSide + kGap),
                  y = kGap + i / columns * (kHead + tallest + kGap);
    write(absl::StrFormat(
        R"(<text x="%d" y="%d" fill="%s" font-family="sans-serif" font-size="14" font-weight="bold">%d: %s</text>)"
        "\n",
        x, y + 14, Hex(tile.ink), tile.number, MarkupText(tile.label)));
    if (tile.scene == nullptr) continue;
    const SvgScene picture(*tile.scene, kSide);
    write(absl::StrFormat("<g transform=\"translate(%d %d) scale(%g)\">\n", x, y + kHead,
                          scale_of(picture)));
    picture.Draw(tile.title, spreads, write);
    write("</g>\n");
  }
  write("</svg>\n");
}

}  // namespace bitmaze
