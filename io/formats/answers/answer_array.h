#pragma once

#include <memory>
#include <string>

#include "io/formats/answers/answer_file.h"

namespace bitmaze {

// A .npy file whose first axis goes through the mazes: a length, or a painted grid, for each.
// Throws BadInput.
std::unique_ptr<AnswerFile> OpenAnswerArray(const std::string& name, std::shared_ptr<Bytes> file,
                                            const Settings& settings);

}  // namespace bitmaze
