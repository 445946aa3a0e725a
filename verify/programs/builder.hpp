// What the builds of all languages share.
#pragma once

#include "verify/programs/languages.hpp"

namespace mazecheck {

struct Builder;

struct Language {
  Words extensions;
  /// Other files that a source may bring with it.
  Words header_extensions{};
  /// A line that holds one of these may name such a file.
  Words import_words{};
  /// A script has no main function, and names its modules without their extensions.
  bool is_script = false;
  /// The compiler or interpreter, unless the user names another.
  const char* tool;
  Built (*build)(Builder&);
  /// For a compiler: the standard that is tried first, and then those to fall back on.
  Words standards{};
  /// What stands before the source's name when it is compiled, or checked for syntax.
  Words before_source{};
};

/// Null if there is none.
const Language* language_of(const std::filesystem::path& source);

/// A request, with its files copied and its options split into words.
struct Builder : BuildRequest {
  Builder(const BuildRequest& request, const Language& its_language);

  /// The tool may be a shim, which needs the user's variables and files to find the real one. So it
  /// is asked unconfined, and is shown nothing of the submission. Gives all that it printed.
  [[nodiscard]] std::string ask_tool(const Words& question) const;
  /// Puts the real tool in the place of the shim.
  void use_tool(const std::filesystem::path& real);

  /// A confined command, which may read the toolchain and what was built.
  [[nodiscard]] Command command(const Words& words) const;
  /// Runs one step of the build, in the copy. Throws StartError if it is interrupted.
  [[nodiscard]] Finished run(const Words& words) const;
  void require_success(const Finished& step) const;

  /// What is built goes here.
  [[nodiscard]] std::filesystem::path products() const { return folder / "built"; }

  const Language* language;
  Words tool;
  Words flags;
  Paths readable;
  Words notes;
};

Built build_java(Builder& builder);

/// A relative path as a word that no tool takes for a flag.
std::string as_operand(const std::filesystem::path& file);

}  // namespace mazecheck
