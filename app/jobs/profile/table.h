// The columns of a profile, which the table, JSON and the report share.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/jobs/profile/profile.h"
#include "engine/arena.h"
#include "io/write/table.h"
#include "io/write/text_rows.h"

namespace bitmaze {

struct ProfileLine {
  const Profile& profile;
  const ProfileRow& row;  // One of its own.
  Arena& arena;           // For the text of its fields.
};

// A field is an integer, text, or null where nothing was measured.
Columns<ProfileLine> ProfileColumns(bool with_changes);

std::optional<double> NsPerCell(const ProfileRow& row);
std::optional<double> Speedup(const ProfileRow& row);
// With at least three significant digits and no exponent.
std::string RoundedText(double value);

// The table with its header, in the format of `rows`, which must have its headings.
std::string ProfileTable(const Profile& profile, const TextRows& rows);
std::string ProfileJson(const Profile& profile);
// Applies the spec's values, and gives the rows of a whole profile. Throws UsageError or FileError.
Table ProfileToTable(JobSpec& spec);

// For stderr: what was measured, on what, and the fastest kernel of each group.
std::string ProfileSummary(const Profile& profile);

// The table of kernels, as CSV.
std::string KernelsCsv();

}  // namespace bitmaze
