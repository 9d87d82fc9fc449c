// The kinds of picture. Text and SVG go out in pieces, however large the maze.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/text_buffer.h"
#include "io/write/pictures/scene.h"

namespace bitmaze {

struct TextStyle {
  bool colour = false;
  int64_t columns = 80;  // In colour, distances get their numbers if they fit in this width.
};

using WritePiece = std::function<void(std::string_view)>;

void DrawText(const Scene& scene, TextStyle style, const WritePiece& write);
void DrawSvg(const Scene& scene, std::string_view title, const WritePiece& write);
// Throws UsageError for a maze that is too large for an image.
std::string DrawPng(const Scene& scene);

inline void FlushIfLarge(TextBuffer& text, const WritePiece& write) {
  if (text.size() < size_t{1} << 18) return;
  write(text.view());
  text.Clear();
}

}  // namespace bitmaze
