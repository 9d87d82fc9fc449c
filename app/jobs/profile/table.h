// The columns of a profile, which CSV, JSON and the report share.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/jobs/profile/profile.h"

namespace bitmaze {

struct ProfileColumn {
  std::string_view name;
  bool is_text;
  std::string (*value)(const ProfileRow&);  // Empty where nothing was measured.
};

std::span<const ProfileColumn> ProfileColumns();

std::string SizeClassName(int64_t side);
std::optional<double> NsPerCell(const ProfileRow& row);
std::optional<double> Speedup(const ProfileRow& row);
// With at least three significant digits and no exponent.
std::string RoundedText(double value);

std::string ProfileCsv(const Profile& profile);
std::string ProfileJson(const Profile& profile);
// For stderr: what was measured, on what, and the fastest kernel of each size class.
std::string ProfileSummary(const Profile& profile);

// The table of kernels, as CSV.
std::string KernelsCsv();

}  // namespace bitmaze
