// The kinds of picture. Text and SVG go out in pieces, however large the maze.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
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
// With `spreads`, the frontier spreads over the distances, again and again.
void DrawSvg(const Scene& scene, std::string_view title, bool spreads, const WritePiece& write);

// One of several pictures on a sheet. Its views outlive the drawing.
struct Tile {
  const Scene* scene = nullptr;  // Null for a maze that could not be read.
  int64_t number = 0;
  std::string_view label;  // A few words.
  std::string_view title;
  Ink ink = kWallInk;  // Of the number and the label.
};

constexpr int64_t SheetColumns(size_t tiles) {
  int64_t columns = 1;
  while (2 * columns * columns < 3 * static_cast<int64_t>(tiles)) ++columns;
  return std::min<int64_t>(columns, static_cast<int64_t>(tiles));
}

void DrawSvgSheet(std::span<const Tile> tiles, bool spreads, const WritePiece& write);

// These two throw UsageError for an image that is too large.
std::string DrawPng(const Scene& scene);
std::string DrawPngSheet(std::span<const Tile> tiles);

inline void FlushIfLarge(TextBuffer& text, const WritePiece& write) {
  if (text.size() < size_t{1} << 18) return;
  write(text.view());
  text.Clear();
}

}  // namespace bitmaze
