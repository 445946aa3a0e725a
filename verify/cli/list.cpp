// mazecheck verify --list
#include <fmt/format.h>

#include "props/properties.hpp"
#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/families/families.hpp"
#include "verify/mutants/mutants.hpp"

namespace mazecheck::cli {

int run_list() {
  print("Properties (--property):\n");
  for (const Property* property : properties()) {
    print(fmt::format("  {:32}{}\n", property->name, property->claim));
  }
  print("\nFamilies (--family):\n");
  for (const Family& family : families()) {
    print(fmt::format("  {:32}{}\n", family.name, family.description));
  }
  print("\nMutants (--mutant):\n");
  for (const Mutant& mutant : mutants()) {
    print(fmt::format("  {:32}{}{}\n", mutant.name,
                      mutant.is_wrong ? "" : "is right: ", mutant.description));
  }
  return exit_done;
}

}  // namespace mazecheck::cli
