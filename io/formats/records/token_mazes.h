// Mazes that are spelled out for a language model: the token strings of AlphaMaze, maze-dataset and
// MaxRL, and VSP's labelled table. Each has an opening that nothing else has, so it is found within
// a prompt too.
#pragma once

#include <optional>
#include <string_view>

#include "io/read/record_builder.h"

namespace bitmaze {

struct TokenLayout;

struct TokenMaze {
  const TokenLayout* layout = nullptr;
  std::string_view text;   // From the opening, up to any stored path.
  std::string_view path;   // Empty if none is stored.
  bool has_rival = false;  // Another maze follows in the same text.
};

// Whether a maze opens in this text.
bool OpensTokenMaze(std::string_view text);

// The first. The text may keep JSON's quotes and escapes.
std::optional<TokenMaze> FindTokenMaze(std::string_view text);

// Gives the builder's record its grid and its marks, or fails it.
void ReadTokenMaze(const TokenMaze& maze, RecordBuilder& builder);

}  // namespace bitmaze
