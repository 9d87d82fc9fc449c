#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/write/pictures/palette.h"

namespace bitmaze {

// An image with one Ink for each pixel. It starts white, and what falls outside it is left out.
class PixelCanvas {
 public:
  // Throws UsageError if a PNG cannot be so large.
  PixelCanvas(int64_t width, int64_t height);

  int64_t width() const { return width_; }
  int64_t height() const { return height_; }

  void FillBox(int64_t x, int64_t y, int64_t width, int64_t height, Ink ink);
  // These two paint the pixels whose middles lie in the shape.
  void FillDisc(double x, double y, double radius, Ink ink);
  void DrawLine(double x, double y, double to_x, double to_y, double width, Ink ink);
  void Paste(const PixelCanvas& other, int64_t x, int64_t y);

  // A digit is 3 by 5 dots, and a dot is `dot` pixels wide. The place is the top left corner.
  void DrawNumber(int64_t number, int64_t x, int64_t y, int64_t dot, Ink ink);
  static int64_t NumberWidth(int64_t number, int64_t dot);

  std::string EncodePng() const;

 private:
  int64_t width_;
  int64_t height_;
  std::vector<Ink> pixels_;
};

}  // namespace bitmaze
