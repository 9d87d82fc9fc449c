// How each kind of output starts. A file that starts otherwise is the user's own, and only --force
// replaces it. `head` is the file's first bytes, after decompression.
#pragma once

#include <span>
#include <string_view>

#include "io/write/columns.h"

namespace bitmaze {

// Of any command, in any format. `own` are the columns that this run writes.
bool StartsAsRows(std::string_view head, std::span<const Heading> own);
bool StartsAsStats(std::string_view head);
bool StartsAsDistances(std::string_view head);
bool StartsAsLabels(std::string_view head);
bool StartsAsProfile(std::string_view head);
bool StartsAsReport(std::string_view head);
bool StartsAsPicture(std::string_view head);
bool StartsAsGeneratedMazes(std::string_view head);

}  // namespace bitmaze
