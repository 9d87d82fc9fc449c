// A user's text stays text, in a spreadsheet, a JSON parser and a terminal.
#pragma once

#include <string_view>

#include "engine/record.h"
#include "engine/text_buffer.h"

namespace bitmaze {

// One field of CSV or TSV. Unless `raw`, text that a spreadsheet would take for a formula gets a
// leading apostrophe, and control characters that a terminal would obey are written as \xNN.
void AppendCsvText(std::string_view text, bool raw, TextBuffer& out, char separator = ',');

// A JSON string, with its quotes. A byte that is not UTF-8 reads back as the four characters \xNN.
void AppendJsonText(std::string_view text, TextBuffer& out);

// A kept field, in either format. CSV gets a list or an object as JSON text.
void AppendCsvValue(const KeptValue& value, bool raw, TextBuffer& out, char separator);
void AppendJsonValue(const KeptValue& value, TextBuffer& out);

}  // namespace bitmaze
