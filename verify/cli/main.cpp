// Turns errors into messages and exit codes.
#include <fcntl.h>

#include <csignal>
#include <mazecheck/solver/text.hpp>

#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"

namespace mazecheck::cli {
namespace {

int fail(const std::exception& error, int exit_code) {
  try {
    flush();
  } catch (const std::system_error& unwritten) {
    note(std::string("mazecheck: ") + unwritten.what());
  }
  note(std::string("mazecheck: ") + error.what());
  return exit_code;
}

/// A stream that was closed must not be taken by the next file opened. Using it still fails.
void reserve_standard_streams() {
  for (int stream = 0; stream < 3; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace
}  // namespace mazecheck::cli

int main(int argc, char** argv) {
  using namespace mazecheck::cli;
  reserve_standard_streams();
  // A file size limit is to be an error like a full disk, not a sudden death.
  (void)std::signal(SIGXFSZ, [](int) {});
  try {
    const int exit_code = parse_and_run({argv, argv + argc});
    flush();
    return exit_code;
  } catch (const mazecheck::ParseError& error) {
    return fail(error, exit_bad_input);
  } catch (const std::invalid_argument& error) {
    return fail(error, exit_bad_input);
  } catch (const std::system_error& error) {
    return fail(error, exit_bad_input);
  } catch (const std::exception& error) {
    return fail(error, exit_no_verdict);
  }
}
