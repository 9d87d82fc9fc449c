#pragma once

#include <string>

#include "app/jobs/profile/profile.h"

namespace bitmaze {

// One HTML page that needs no script and no other file.
std::string ProfileReport(const Profile& profile);

}  // namespace bitmaze
