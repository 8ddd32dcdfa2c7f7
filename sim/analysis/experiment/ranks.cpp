#include "sim/analysis/experiment/ranks.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/quantities.h"

namespace fairway {
namespace {

std::int64_t launched_processes() {
  const auto count_in = [](const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? std::nullopt : parse_whole(value);
  };
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const std::optional<std::int64_t> count = count_in(name)) return *count;
  }
  // Slurm counts the tasks of any step. They are ranks only under PMIx, and never in the shell of `srun --pty`.
  const bool are_ranks = count_in("PMIX_RANK") && !count_in("SLURM_PTY_PORT");
  return are_ranks ? count_in("SLURM_STEP_NUM_TASKS").value_or(1) : 1;
}

/// It lies beside the program in a build folder, and under lib/ once installed.
void* load_module() {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* place : {"libfairway_mpi.so", "../lib/fairway/libfairway_mpi.so"}) {
    if (!std::filesystem::exists(folder / place)) continue;
    // Global, because Open MPI's own plug-ins look for its symbols there.
    if (void* module = dlopen((folder / place).c_str(), RTLD_NOW | RTLD_GLOBAL)) return module;
    throw InputError{{}, std::string{"cannot load the MPI module: "} + dlerror()};
  }
  throw InputError{{},
                   "several ranks were started, but this Fairway has no MPI module",
                   "build it with Open MPI present, and install it with 'cmake --install build --component mpi'"};
}

}  // namespace

std::unique_ptr<Ranks> join_ranks() {
  const std::int64_t launched = launched_processes();
  if (launched <= 1) return {};
  const auto join = reinterpret_cast<Ranks* (*)()>(dlsym(load_module(), "fairway_join_ranks"));
  std::unique_ptr<Ranks> ranks{join != nullptr ? join() : nullptr};
  if (!ranks) throw InputError{{}, "MPI could not start with support for threads"};
  if (ranks->count() != launched) {
    throw InputError{{},
                     std::to_string(launched) + " ranks were started, but MPI sees " + std::to_string(ranks->count()),
                     "use the mpirun of the MPI that Fairway was built with, or 'srun --mpi=pmix'"};
  }
  return ranks;
}

}  // namespace fairway
