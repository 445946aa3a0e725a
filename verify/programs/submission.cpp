#include "verify/programs/submission.hpp"

#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

/// Lists the sources below a folder, also those in a language that cannot be checked.
void find_sources(Submission& submission, const fs::path& folder, Paths& sources) {
  static const Words foreign = split_words(".cs .go .hs .ipynb .kt .php .rb .rs .scala .swift .ts");
  submission.folders.insert(folder);
  for (const fs::path& entry : entries_of(submission.root / folder)) {
    const fs::path name = entry.filename();
    if (is_hidden(name) || name == "CMakeFiles" || name == "node_modules") continue;
    if (fs::is_directory(fs::symlink_status(entry))) {
      if (!fs::exists(entry / "pyvenv.cfg")) find_sources(submission, folder / name, sources);
    } else if (language_of(name) || std::ranges::count(foreign, name.extension().string()) > 0) {
      sources.push_back(folder / name);
    }
    const bool is_huge = sources.size() + submission.folders.size() > 1000;
    if (is_huge) throw std::invalid_argument("It holds over 1000 sources and folders.");
  }
}

// These two give the files that a source uses, as paths that may lack their ending.

Words quoted_imports_in(const Words& tokens) {
  const std::set<std::string> keywords{"include", "require", "import", "from"};
  Words imports;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string& name = tokens[at + (tokens[at + 1] == "(" ? 2 : 1)];
    const bool is_quoted = name[0] == '"' || name[0] == '\'';
    if (is_quoted && keywords.contains(tokens[at])) imports.push_back(name.substr(1));
  }
  return imports;
}

Words python_imports_in(const Words& tokens) {
  Words imports;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at] != "import") continue;
    const std::string package = at >= 2 && tokens[at - 2] == "from" ? tokens[at - 1] + '.' : "";
    const char* end = tokens[at + 1] == "(" ? ")" : "\n";
    while (++at < tokens.size() && tokens[at] != end && tokens[at] != ";") {
      if (tokens[at - 1] == "as") continue;
      const fs::path name = boost::replace_all_copy(package + tokens[at], ".", "/");
      imports = imports + Words{name.relative_path(), name.relative_path().parent_path()};
    }
  }
  return imports;
}

/// Each source must be the program or a part of it. Any other might be the one that was meant, and
/// is given as a program too. This also fills in the submission's companions and folders.
std::set<std::string> programs_in(Submission& submission) {
  Paths sources;
  find_sources(submission, "", sources);
  std::set<std::string> programs;
  std::set<std::string> parts;
  for (const fs::path& source : sources) {
    const Language* language = language_of(source);
    if (language == nullptr || !submission.why_withheld(submission.root / source).empty()) {
      programs.insert(source);
      continue;
    }
    const bool is_python = language->name == Language::python;
    const Words tokens = tokens_in(submission.text_of(source) + "\n\n", is_python);
    if (std::ranges::search(tokens, language->program_marks)) programs.insert(source);
    if (source.filename() == "__init__.py") parts.insert(source);
    // A test imports the program, which does not make the program a part of it.
    if (boost::istarts_with(source.filename().string(), "test")) continue;
    for (const std::string& name :
         is_python ? python_imports_in(tokens) : quoted_imports_in(tokens)) {
      for (const std::string& ending : Words{"", source.extension(), "/index.js"}) {
        parts.insert({(source.parent_path() / (name + ending)).lexically_normal(), name + ending});
      }
    }
  }
  if (submission.is_folder && !programs.empty()) submission.main = *programs.begin();
  const Language* language = language_of(submission.main);
  for (const fs::path& source : sources) {
    if (source == submission.main || parts.contains(source) || programs.contains(source)) continue;
    if (language != nullptr && !language->is_script() && language_of(source) == language) {
      submission.companions.push_back(source);
    } else {
      programs.insert(source);
    }
  }
  return programs;
}

}  // namespace

Submission::Submission(const fs::path& path, const Paths& not_its_own) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) throw std::system_error(error, "cannot read " + path.string());
  is_folder = fs::is_directory(real);
  root = is_folder ? real : real.parent_path();
  for (const fs::path& other : not_its_own) {
    const fs::path its = fs::weakly_canonical(fs::current_path() / other, error);
    // A classmate's link into this folder takes nothing from it.
    if (!is_within(real, its) && !(is_folder && fs::is_symlink(other))) others.push_back(its);
  }
  const auto programs = is_folder ? programs_in(*this) : std::set{real.filename().string()};
  if (programs.size() > 1) {
    throw std::invalid_argument(fmt::format("{} holds several programs; name one of {}",
                                            path.string(), fmt::join(programs, ", ")));
  }
  if (!programs.empty()) main = *programs.begin();
  if (language_of(main) == nullptr || !fs::is_regular_file(root / main)) {
    throw std::invalid_argument(path.string() + (is_folder ? " holds no" : " is not a") +
                                " .c, .cpp, .java, .js or .py source; to run a program as it is, "
                                "write: mazecheck verify -- COMMAND");
  }
}

std::string Submission::why_withheld(const fs::path& path) const {
  std::error_code dangling;
  const fs::path real = fs::canonical(path, dangling);
  const auto holds_it = std::bind_front(is_within, real);
  if (!holds_it(root)) return "is outside its folder; name one that holds both with --project";
  if (std::ranges::any_of(others, holds_it)) return "is not its own; put a copy in its own folder";
  if (!is_folder && real != root / main) {
    // A source may lie among private files: hidden ones, or all but the code in a home folder.
    const bool is_code =
        language_of(real) || real.extension().native().starts_with(".h") || fs::is_directory(real);
    const bool is_at_home = is_within(fs::weakly_canonical(home_folder(), dangling), root);
    const bool hides =
        real != root && std::ranges::any_of(real.lexically_relative(root), is_hidden);
    if (hides) return "is hidden; name a folder with --project";
    if (is_at_home && !is_code) return "is in your home folder; move the program to one of its own";
  }
  return fs::is_regular_file(real) || fs::is_directory(real) ? "" : "is not a plain file";
}

bool Submission::add_companions() try {
  programs_in(*this);
  return !companions.empty();
} catch (const std::exception&) {
  return false;  // Its folder is no project.
}

std::string Submission::text_of(const fs::path& source) const {
  std::string why = why_withheld(root / source);
  if (why.empty() && fs::file_size(root / source) > 16 * megabyte) why = "is over the 16 MB limit";
  if (!why.empty()) throw std::invalid_argument((root / source).string() + ' ' + why);
  const std::string text = read_file(root / source);
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);  // javac refuses a byte-order mark.
}

}  // namespace mazecheck
