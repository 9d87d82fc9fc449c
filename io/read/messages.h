#pragma once

#include <string>
#include <string_view>

#include "engine/batch.h"

namespace bitmaze {

// A user's text, safe for a terminal: control characters and broken UTF-8 become \xNN.
std::string Printable(std::string_view text);

// The bytes of the text's first character, or 0 if Printable would escape its first byte.
size_t PrintableSize(std::string_view text);
std::string EscapedByte(char byte);

// Writes to stderr, at once. A failure there has nowhere to be reported.
void Tell(std::string_view text);

// Adds "FILE:LINE: cause" to the batch's messages.
void Complain(const Record& record, std::string_view cause, Batch& batch);

// Counts a result in the batch's statistics, and complains if it has an error.
// A job calls it once for each record.
void Account(const Record& record, const Result& result, Batch& batch);

}  // namespace bitmaze
