#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/pictures/drawing.h"

namespace bitmaze {
namespace {

// An image with one Ink for each pixel.
class PngPainter {
 public:
  explicit PngPainter(const Scene& scene)
      : scene_(scene),
        layout_(scene.grid()),
        width_(layout_.Edge(scene.grid().cols)),
        height_(layout_.Edge(scene.grid().rows)) {
    constexpr int64_t kLongestSide = 1'000'000;  // The most that libpng takes.
    constexpr int64_t kMostPixels = int64_t{1} << 30;
    if (std::max(width_, height_) > kLongestSide || width_ * height_ > kMostPixels) {
      throw UsageError(Cat("a PNG may have ", kLongestSide, " pixels a side and ", kMostPixels,
                           " in all, and this maze needs ", height_, "x", width_,
                           "; write .svg or .txt"));
    }
    pixels_.resize(width_ * height_);
  }

  void PaintGround() {
    for (int64_t row = 0; row < scene_.grid().rows; ++row) {
      Ink* const line = &pixels_[layout_.Edge(row) * width_];
      for (int64_t col = 0; col < scene_.grid().cols; ++col) {
        std::fill(line + layout_.Edge(col), line + layout_.Edge(col + 1),
                  scene_.GroundAt({row, col}));
      }
      for (int64_t y = layout_.Edge(row) + 1; y < layout_.Edge(row + 1); ++y) {
        std::copy_n(line, width_, &pixels_[y * width_]);
      }
    }
  }

  void PaintRoute() {
    const std::vector<Cell>& route = scene_.route();
    for (size_t i = 0; i + 1 < route.size(); ++i) {
      const double x = layout_.Middle(route[i].col);
      const double y = layout_.Middle(route[i].row);
      const double across = layout_.Middle(route[i + 1].col) - x;
      const double down = layout_.Middle(route[i + 1].row) - y;
      const int64_t steps = std::llround(std::max(std::abs(across), std::abs(down)));
      for (int64_t step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / static_cast<double>(steps);
        Stamp(x + across * share, y + down * share, layout_.route_width() / 2 + 0.01,
              Mark::Shape::kDisc, kRouteInk);
      }
    }
  }

  void PaintMarks() {
    for (const Mark& mark : scene_.marks()) {
      Stamp(layout_.Middle(mark.cell.col), layout_.Middle(mark.cell.row), layout_.mark_radius(),
            mark.shape, mark.ink);
    }
  }

  std::string Encode() const {
    std::array<Rgb, kInks> palette{};
    for (int ink = 0; ink < kInks; ++ink) palette[ink] = ColourOf(ink);
    png_image image = {};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width_);
    image.height = static_cast<png_uint_32>(height_);
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = kInks;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    TextBuffer bytes;  // Only the pages that are written take memory.
    char* const first = bytes.Reserve(size);
    if (png_image_write_to_memory(&image, first, &size, 0, pixels_.data(), 0, palette.data()) ==
        0) {
      throw FileError(Cat("cannot encode the PNG: ", &image.message[0]));
    }
    return {first, size};
  }

 private:
  // Paints the pixels whose middles lie in the shape.
  void Stamp(double x, double y, double radius, Mark::Shape shape, Ink ink) {
    const auto first = [](double edge) { return std::max<int64_t>(0, std::llround(edge)); };
    const int64_t bottom = std::min<int64_t>(height_, std::llround(y + radius));
    for (int64_t row = first(y - radius); row < bottom; ++row) {
      const double rise = static_cast<double>(row) + 0.5 - y;
      const double reach = shape == Mark::Shape::kSquare
                               ? radius
                               : std::sqrt(std::max(0.0, radius * radius - rise * rise));
      const int64_t right = std::min<int64_t>(width_, std::llround(x + reach));
      for (int64_t col = first(x - reach); col < right; ++col) pixels_[row * width_ + col] = ink;
    }
  }

  const Scene& scene_;
  Layout layout_;
  int64_t width_;
  int64_t height_;
  std::vector<Ink> pixels_;
};

}  // namespace

std::string DrawPng(const Scene& scene) {
  PngPainter painter(scene);
  painter.PaintGround();
  painter.PaintRoute();
  painter.PaintMarks();
  return painter.Encode();
}

}  // namespace bitmaze
