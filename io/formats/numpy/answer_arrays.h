// Datasets that keep their answers in a second array, painted: NAMEinputs.npy has NAMElabels.npy
// beside it in Maze-Hard, and NAMEsolutions.npy in easy-to-hard.
#pragma once

#include <optional>
#include <string_view>

#include "io/formats/numpy/array_layout.h"
#include "io/formats/numpy/npy_array.h"
#include "io/read/format.h"

namespace bitmaze {

// Whether a file of this name may look for another beside it.
bool IsPairedArrayName(std::string_view name);

// Format::companions for an array.
std::vector<std::string> AnswerArraysBeside(std::string_view name,
                                            const std::function<Document()>& open,
                                            const Settings& settings);

// The mazes with their answers; nothing if no array of answers of the same size lies beside them.
std::optional<Opened> OpenWithAnswers(const Document& inputs, const NpyArray& array,
                                      const ArrayLayout& layout, const Settings& settings);

// Whether the array is the path masks of pictures beside it. Read as mazes, they would give
// plausible lengths that mean nothing.
bool HoldsPathMasks(const Document& document, const NpyArray& array);

}  // namespace bitmaze
