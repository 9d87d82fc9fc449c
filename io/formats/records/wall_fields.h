// Mazes that a record gives by their walls, and not as a grid of symbols.
#pragma once

#include <string_view>

#include "io/formats/records/field_list.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// Whether the value is rows of objects.
bool HoldsSideFlags(std::string_view value);

// Each cell is an object that says which of its four sides have a wall.
void ReadSideFlags(std::string_view rows, RecordBuilder& builder);

// Whether the field, such as "walls", lists the cells that are walls.
bool ListsWallCells(const Field& field);

// The size comes from `fields`, or from --shape.
void ReadWallCells(const Field& walls, Fields fields, RecordBuilder& builder);

}  // namespace bitmaze
