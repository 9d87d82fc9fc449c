#include <array>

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

// One path for each colour and band of rows: few elements, and none too long for an XML parser.
void DrawSvgGround(const Scene& scene, const Layout& layout, const WritePiece& write) {
  constexpr size_t kBandBytes = size_t{1} << 18;
  std::array<std::string, kInks> paths;
  size_t held = 0;
  const auto flush = [&] {
    for (int ink = 0; ink < kInks; ++ink) {
      if (paths[ink].empty()) continue;
      write(Cat("<path fill=\"", Hex(ink), "\" d=\"", paths[ink], "\"/>\n"));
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
  out.Append(
      absl::StrFormat(R"(<rect x="%.12g" y="%.12g" width="%g" height="%g" rx="%g" fill="%s"/>)"
                      R"(<text x="%.12g" y="%.12g">%c</text>)"
                      "\n",
                      x - radius, y - radius, 2 * radius, 2 * radius,
                      mark.shape == Mark::Shape::kDisc ? radius : radius / 5, Hex(mark.ink), x,
                      y + radius * 0.45, mark.letter));
}

}  // namespace

void DrawSvg(const Scene& scene, std::string_view title, const WritePiece& write) {
  const Layout layout(scene.grid(), scene.grid().scale == 1 ? 1 : 3);
  const int64_t width = layout.Edge(scene.grid().cols);
  const int64_t height = layout.Edge(scene.grid().rows);
  write(absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" )"
      "viewBox=\"0 0 %1$d %2$d\" role=\"img\">\n<title>%3$s</title>\n"
      "<g shape-rendering=\"crispEdges\">\n<rect width=\"%1$d\" height=\"%2$d\" fill=\"%4$s\"/>\n",
      width, height, MarkupText(title), Hex(kFloorInk)));
  DrawSvgGround(scene, layout, write);

  TextBuffer out;
  out.Append("</g>\n");
  DrawSvgRoute(scene, layout, out, write);
  out.Append(absl::StrFormat(R"(<g fill="#fff" font-family="sans-serif" font-weight="bold" )"
                             "font-size=\"%g\" text-anchor=\"middle\">\n",
                             layout.mark_radius() * 1.3));
  for (const Mark& mark : scene.marks()) {
    DrawSvgMark(mark, layout, out);
    FlushIfLarge(out, write);
  }
  out.Append("</g>\n</svg>\n");
  write(out.view());
}

}  // namespace bitmaze
