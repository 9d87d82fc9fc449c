#include <algorithm>
#include <cmath>
#include <vector>

#include "io/write/pictures/canvas.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {
namespace {

constexpr int64_t kPngLegendHeight = 30;
constexpr int64_t kPngLegendWidth = 240;

void PaintGround(const Scene& scene, const Layout& layout, PixelCanvas& canvas) {
  for (Cell cell; cell.row < scene.grid().rows; ++cell.row) {
    for (cell.col = 0; cell.col < scene.grid().cols; ++cell.col) {
      const int64_t x = layout.Edge(cell.col), y = layout.Edge(cell.row);
      canvas.FillBox(x, y, layout.Edge(cell.col + 1) - x, layout.Edge(cell.row + 1) - y,
                     scene.GroundAt(cell));
    }
  }
}

void PaintNumbers(const Scene& scene, const Layout& layout, PixelCanvas& canvas) {
  const int64_t dot = PixelCanvas::NumberWidth(scene.farthest(), 2) + 4 <= layout.cell() ? 2 : 1;
  for (Cell cell; cell.row < scene.grid().rows; ++cell.row) {
    for (cell.col = 0; cell.col < scene.grid().cols; ++cell.col) {
      const int32_t distance = scene.DistanceAt(cell);
      if (distance < 0) continue;
      const int64_t width = PixelCanvas::NumberWidth(distance, dot);
      const int64_t x = layout.Edge(cell.col) + (layout.cell() - width) / 2;
      const int64_t y = layout.Edge(cell.row) + (layout.cell() - 5 * dot) / 2;
      canvas.DrawNumber(distance, x, y, dot, scene.IsUnderLine(cell) ? kFloorInk : kWallInk);
    }
  }
}

void PaintMark(const Mark& mark, const Layout& layout, PixelCanvas& canvas) {
  const double x = layout.Middle(mark.cell.col), y = layout.Middle(mark.cell.row);
  const double radius = layout.mark_radius();
  if (mark.shape == Mark::Shape::kDisc) return canvas.FillDisc(x, y, radius, mark.ink);
  if (mark.shape == Mark::Shape::kSquare) {
    const int64_t side = std::llround(2 * radius);
    return canvas.FillBox(std::llround(x - radius), std::llround(y - radius), side, side, mark.ink);
  }
  const double arm = std::max(0.7 * radius, 3.0);
  for (const Ink ink : {kFloorInk, mark.ink}) {
    for (const double rise : {arm, -arm})
      canvas.DrawLine(x - arm, y - rise, x + arm, y + rise, arm * (ink == kFloorInk ? 0.9 : 0.5),
                      ink);
  }
}

// The colours from 0 to the farthest distance.
void PaintLegend(int32_t farthest, int64_t y, PixelCanvas& canvas) {
  constexpr int64_t kLeft = 18;
  const int64_t width = kPngLegendWidth - kLeft - 12 - PixelCanvas::NumberWidth(farthest, 2);
  canvas.DrawNumber(0, 6, y + 10, 2, kWallInk);
  for (int64_t x = 0; x < width; ++x)
    canvas.FillBox(kLeft + x, y + 8, 1, 14, HeatInk(x, width - 1));
  canvas.DrawNumber(farthest, kLeft + width + 6, y + 10, 2, kWallInk);
}

PixelCanvas PaintScene(const Scene& scene, int64_t side) {
  const Layout layout(scene, side, 1);
  const int64_t width = layout.Edge(scene.grid().cols), height = layout.Edge(scene.grid().rows);
  const bool has_legend = scene.farthest() >= 0;
  PixelCanvas canvas(has_legend ? std::max(width, kPngLegendWidth) : width,
                     height + (has_legend ? kPngLegendHeight : 0));
  PaintGround(scene, layout, canvas);
  const std::vector<Cell>& route = scene.route();
  for (size_t i = 0; i + 1 < route.size(); ++i) {
    canvas.DrawLine(layout.Middle(route[i].col), layout.Middle(route[i].row),
                    layout.Middle(route[i + 1].col), layout.Middle(route[i + 1].row),
                    layout.route_width(), kRouteInk);
  }
  if (layout.has_numbers()) PaintNumbers(scene, layout, canvas);
  for (const Mark& mark : scene.marks()) PaintMark(mark, layout, canvas);
  if (has_legend) PaintLegend(scene.farthest(), height, canvas);
  return canvas;
}

}  // namespace

std::string DrawPng(const Scene& scene) {
  return PaintScene(scene, Layout::kImageSide).EncodePng();
}

std::string DrawPngSheet(std::span<const Tile> tiles) {
  constexpr int64_t kGap = 20, kHead = 24;
  std::vector<PixelCanvas> pictures;
  int64_t width = 64, height = 0;
  for (const Tile& tile : tiles) {
    pictures.push_back(tile.scene ? PaintScene(*tile.scene, Layout::kSideOnSheet)
                                  : PixelCanvas(1, 1));
    width = std::max(width, pictures.back().width());
    height = std::max(height, pictures.back().height());
  }
  const int64_t columns = SheetColumns(tiles.size());
  PixelCanvas sheet(kGap + columns * (width + kGap),
                    kGap + (std::ssize(tiles) + columns - 1) / columns * (kHead + height + kGap));
  for (int64_t i = 0; i < std::ssize(tiles); ++i) {
    const int64_t x = kGap + i % columns * (width + kGap),
                  y = kGap + i / columns * (kHead + height + kGap);
    sheet.DrawNumber(tiles[i].number, x, y, 3, tiles[i].ink);
    sheet.FillBox(x - 2, y + kHead - 2, pictures[i].width() + 4, pictures[i].height() + 4,
                  tiles[i].ink);
    sheet.Paste(pictures[i], x, y + kHead);
  }
  return sheet.EncodePng();
}

}  // namespace bitmaze
