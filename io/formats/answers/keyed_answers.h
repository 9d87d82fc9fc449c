#pragma once

#include <memory>

#include "io/formats/answers/answer_file.h"
#include "io/formats/answers/answer_rows.h"

namespace bitmaze {

// Reads all the rows, which may come in any order, and keeps them in memory.
std::unique_ptr<AnswerFile> ReadKeyedAnswers(AnswerRows& rows, bool has_samples);

}  // namespace bitmaze
