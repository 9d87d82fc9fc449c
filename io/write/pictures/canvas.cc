#include "io/write/pictures/canvas.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/text_buffer.h"

namespace bitmaze {

PixelCanvas::PixelCanvas(int64_t width, int64_t height) : width_(width), height_(height) {
  constexpr int64_t kLongestSide = 1'000'000;  // The most that libpng takes.
  constexpr int64_t kMostPixels = int64_t{1} << 30;
  if (std::max(width, height) > kLongestSide || width * height > kMostPixels) {
    throw UsageError(Cat("a PNG may have ", kLongestSide, " pixels a side and ", kMostPixels,
                         " in all, and this picture needs ", height, "x", width,
                         "; write .svg or .txt"));
  }
  pixels_.resize(width * height, kFloorInk);
}

void PixelCanvas::FillBox(int64_t x, int64_t y, int64_t width, int64_t height, Ink ink) {
  const int64_t left = std::clamp<int64_t>(x, 0, width_);
  const int64_t right = std::clamp(x + width, left, width_);
  for (int64_t row = std::max<int64_t>(y, 0); row < std::min(y + height, height_); ++row) {
    std::fill_n(pixels_.begin() + row * width_ + left, right - left, ink);
  }
}

void PixelCanvas::FillDisc(double x, double y, double radius, Ink ink) {
  for (int64_t row = std::llround(y - radius); row < std::llround(y + radius); ++row) {
    const double rise = static_cast<double>(row) + 0.5 - y;
    const double reach = std::sqrt(std::max(0.0, radius * radius - rise * rise));
    FillBox(std::llround(x - reach), row, std::llround(x + reach) - std::llround(x - reach), 1,
            ink);
  }
}

void PixelCanvas::DrawLine(double x, double y, double to_x, double to_y, double width, Ink ink) {
  const int64_t steps =
      std::max<int64_t>(1, std::llround(std::max(std::abs(to_x - x), std::abs(to_y - y))));
  for (int64_t step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    FillDisc(x + (to_x - x) * share, y + (to_y - y) * share, width / 2 + 0.01, ink);
  }
}

void PixelCanvas::Paste(const PixelCanvas& other, int64_t x, int64_t y) {
  for (int64_t row = 0; row < std::min(other.height_, height_ - y); ++row) {
    std::copy_n(&other.pixels_[row * other.width_], std::min(other.width_, width_ - x),
                &pixels_[(y + row) * width_ + x]);
  }
}

void PixelCanvas::DrawNumber(int64_t number, int64_t x, int64_t y, int64_t dot, Ink ink) {
  // An octal digit for each row, from the top.
  constexpr std::array kGlyphs = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071122, 075757, 075717};
  for (const char digit : Cat(number)) {
    for (int64_t place = 0; place < 15; ++place) {
      if ((kGlyphs[digit - '0'] >> (14 - place) & 1) != 0)
        FillBox(x + place % 3 * dot, y + place / 3 * dot, dot, dot, ink);
    }
    x += 4 * dot;
  }
}

int64_t PixelCanvas::NumberWidth(int64_t number, int64_t dot) {
  return (4 * std::ssize(Cat(number)) - 1) * dot;
}

std::string PixelCanvas::EncodePng() const {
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
  if (png_image_write_to_memory(&image, first, &size, 0, pixels_.data(), 0, palette.data()) == 0) {
    throw FileError(Cat("cannot encode the PNG: ", &image.message[0]));
  }
  return {first, size};
}

}  // namespace bitmaze
