// Pasted source code is a run of statements: mazes, and fields beside them such as start = (2, 0).
#pragma once

#include <cstddef>
#include <optional>

#include "io/formats/json/window.h"
#include "io/formats/records/field_names.h"

namespace bitmaze {

// Passes "maze = " or "int[][] maze = ", if that is there.
size_t SkipAssignment(Window& text, size_t at);
// Passes white space, comments, and a comma or semicolon.
size_t SkipToStatement(Window& text, size_t at);

// A statement that is no maze. Its key is empty where a number or a pair stands alone.
struct FieldStatement {
  size_t key = 0, key_end = 0, value = 0, end = 0;
  FieldName name;
};
std::optional<FieldStatement> FieldAt(Window& text, size_t at);

// Whether some line, other than a maze's, holds what may be a cell. A maze that gets no ends may
// then have been meant to.
bool HasCellsApart(Window sample);

}  // namespace bitmaze
