// A whole grid in one string, as a field of a record or of a table holds it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/formats/records/field_list.h"
#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

// For a table's column whose heading says nothing.
bool LooksLikeGrid(std::string_view cell);

// The side of a square of this many cells, or 0.
int64_t SquareSide(int64_t cells);

// `text`, or its cells alone, in `cells`, where separators stand between them as they may in a text
// maze. Fails the record if a cell is then not one symbol. Padding follows as it does `text`.
std::string_view WithoutSeparators(std::string_view text, const Alphabet& alphabet,
                                   RecordBuilder& builder, std::string& cells);

// Gives the builder's record its grid, a row a line. 128 bytes after `text` must be readable.
void ReadRowLines(std::string_view text, const Alphabet& alphabet, RecordBuilder& builder);

// The same, but one line is a flattened grid, of the shape that FlatWidth gives. Where it
// `has_line_end` and nothing states a shape, it is one row.
void ReadGridString(std::string_view text, bool has_line_end, Fields fields,
                    const Alphabet& alphabet, RecordBuilder& builder);

// Stores `answer` as a painted path if it is `grid`, the text of the record's maze, with some cells
// turned into `o` or the --painted symbols. Line ends do not count.
bool ReadPaintedAnswer(std::string_view answer, std::string_view grid, RecordBuilder& builder);

}  // namespace bitmaze
