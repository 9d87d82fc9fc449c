// --per-maze: a row for each maze and kernel.
#pragma once

#include <string>
#include <vector>

#include "app/jobs/profile/profile.h"
#include "io/write/text_rows.h"

namespace bitmaze {

std::vector<Heading> PerMazeHeadings();

// Those of one maze, in the format of `rows`. A kernel that did not solve it has no row.
std::string PerMazeLines(const Profile& profile, const MazeTimes& times,
                         const MazeFeatures& features, const TextRows& rows);

}  // namespace bitmaze
