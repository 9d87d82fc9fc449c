// Answers as judges keep them: in a file beside each input, such as 1.ans for 1.in.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/limits.h"
#include "io/formats/answers/answer_file.h"

namespace bitmaze {

// The answers in what a program printed: one a line, but YES, a length and a path on three lines
// are one. They are views of the text.
std::vector<Submission> AnswersInOutput(std::string_view text);

// The files with this extension that lie in these folders, or beside these files.
std::vector<std::string> AnswerFilesAmong(const std::vector<std::string>& inputs,
                                          const std::string& extension);

// Answer n of a file is for maze n of the input beside it.
std::unique_ptr<AnswerFile> OpenAnswersBeside(std::string extension, const Limits& limits);

}  // namespace bitmaze
