// What bitmaze.dask asks before it solves; bitmaze/_native.pyi gives the functions' types.
#pragma once

#include "nanobind/nanobind.h"

namespace bitmaze {

void DefineClusterFunctions(nanobind::module_& module);

}  // namespace bitmaze
