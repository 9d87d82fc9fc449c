// The many ways to word an answer, brought down to the few that AnswerParser reads.
#pragma once

#include <string>
#include <string_view>

namespace bitmaze {

// The text in ASCII, with arrows as words, and without LaTeX, a leading "The answer is", or the
// numbers of a list. It views `text` or `plain`.
std::string_view PlainWording(std::string_view text, std::string& plain);

// Whether it is a plain phrase such as "no path exists".
bool DeniesRoute(std::string_view text);

}  // namespace bitmaze
