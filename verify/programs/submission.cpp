#include "verify/programs/submission.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "verify/programs/builder.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

// The files are copied for every case.
constexpr std::size_t most_files = 1000;
constexpr std::uintmax_t largest_file_bytes = megabyte;

constexpr const char* known_sources = ".c, .cpp, .java, .js or .py source";

/// What follows each place where `word` stands as a whole word.
std::vector<std::string_view> texts_after(std::string_view word, std::string_view text) {
  std::vector<std::string_view> found;
  for (auto start = text.find(word); start != text.npos; start = text.find(word, start + 1)) {
    const std::string_view rest = text.substr(start + word.size());
    if ((start == 0 || !is_in_name(text[start - 1])) && (rest.empty() || !is_in_name(rest[0]))) {
      found.push_back(rest);
    }
  }
  return found;
}

bool defines_main(const fs::path& source) {
  const std::string text = read_file(source);
  return std::ranges::any_of(texts_after("main", text), [](std::string_view rest) {
    return rest.substr(std::min(rest.find_first_not_of(" \t\r\n"), rest.size())).starts_with('(');
  });
}

/// The lines of a file that include or import something.
std::string imports_in(const fs::path& file, const Language& language) {
  const std::string text = read_file(file);
  std::string imports;
  for (const std::string& word : language.import_words) {
    for (const std::string& line : lines_with(text, word)) imports += line + '\n';
  }
  return imports;
}

bool names(const std::string& imports, const fs::path& file, const Language& language) {
  return !texts_after((language.is_script ? file.stem() : file.filename()).native(), imports)
              .empty();
}

bool is_imported(const fs::path& file, const Paths& sources) {
  const Language& language = *language_of(file);
  return std::ranges::any_of(sources, [&](const fs::path& source) {
    return source != file && names(imports_in(source, language), file, language);
  });
}

bool is_made_by_a_tool(const fs::path& entry) {
  const std::string name = entry.filename();
  std::error_code not_a_folder;
  return name.starts_with('.') || name == "CMakeFiles" || name == "node_modules" ||
         name == "__pycache__" || fs::exists(entry / "pyvenv.cfg", not_a_folder);
}

bool is_real_folder(const fs::path& entry) { return fs::is_directory(fs::symlink_status(entry)); }

/// Adds a file, or the files below a folder.
void add_files(Submission& submission, const fs::path& entry) {
  if (is_made_by_a_tool(entry) || std::ranges::count(submission.files, entry) > 0) return;
  if (is_real_folder(entry)) {
    for (const fs::path& inner : entries_of(entry)) add_files(submission, inner);
    return;
  }
  // A link could hand the program any file of the user's.
  std::error_code dangling;
  const bool is_inside =
      fs::canonical(entry, dangling).native().starts_with((submission.root / "").native());
  if (is_inside && fs::is_regular_file(entry) && fs::file_size(entry) <= largest_file_bytes) {
    submission.files.push_back(entry);
  } else {
    submission.notes.push_back(fmt::format(
        "{} was left out: it is {}.", entry.lexically_relative(submission.root).string(),
        is_inside ? "not a plain file of up to 1 MB" : "a link out of the folder"));
  }
  if (submission.files.size() > most_files) {
    throw std::invalid_argument(
        fmt::format("{} holds over {} files", submission.root.string(), most_files));
  }
}

/// Adds the headers and modules in a folder that the imports name, and looks in each named folder.
void add_named(Submission& submission, const fs::path& folder, const std::string& imports,
               const Paths& others) {
  const Language& language = *language_of(submission.main);
  std::error_code unreadable;
  for (const fs::path& entry : fs::directory_iterator(folder, unreadable)) {
    const auto is_entry = [&](const fs::path& other) {
      return fs::equivalent(other, entry, unreadable);
    };
    if (!names(imports, entry, language) || std::ranges::any_of(others, is_entry)) continue;
    if (is_real_folder(entry)) {
      // Importing a folder loads a file of one of these names.
      add_named(submission, entry, imports + " __init__ index", others);
    } else if (language_of(entry) == &language ||
               std::ranges::count(language.header_extensions, entry.extension().string()) > 0) {
      add_files(submission, entry);
    }
  }
}

void choose_main(Submission& submission, const std::string& name) {
  Paths sources = submission.files;
  std::erase_if(sources, [](const fs::path& file) { return language_of(file) == nullptr; });
  if (sources.empty()) throw std::invalid_argument(name + " holds no " + known_sources);

  Paths programs = sources;
  const auto prefer = [&](const auto& is_likelier) {
    Paths likelier;
    std::ranges::copy_if(programs, std::back_inserter(likelier), is_likelier);
    if (!likelier.empty()) programs = likelier;
  };
  const auto listed = [&] {
    Words files;
    for (const fs::path& file : programs) files.push_back(file.lexically_relative(submission.root));
    return fmt::to_string(fmt::join(files, ", "));
  };
  prefer([](const fs::path& file) { return language_of(file)->is_script || defines_main(file); });
  prefer([](const fs::path& file) { return !boost::istarts_with(file.stem().string(), "test"); });
  prefer([&](const fs::path& file) {
    return !is_imported(file, programs) || holds_any(read_file(file), {"__main__", "require.main"});
  });
  const std::string candidates = listed();
  prefer([](const fs::path& file) { return boost::iequals(file.stem().string(), "main"); });
  if (programs.size() > 1) {
    throw std::invalid_argument(name + " holds several programs; name one of " + candidates);
  }
  submission.main = programs.front();
  submission.notes.push_back("Its program is " + listed() +
                             (candidates == listed() ? "." : ", chosen from " + candidates + '.'));
  for (const fs::path& file : sources) {
    if (file != submission.main && language_of(file) == language_of(submission.main) &&
        !defines_main(file) && !is_imported(file, sources)) {
      submission.companions.push_back(file.lexically_relative(submission.root));
    }
  }
}

}  // namespace

Paths entries_of(const fs::path& folder) {
  std::error_code error;
  Paths entries(fs::directory_iterator(folder, error), {});
  if (error) throw std::system_error(error, "cannot read " + folder.string());
  std::ranges::sort(entries);
  return entries;
}

Submission submission_at(const fs::path& path, const Paths& others) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) throw std::system_error(error, "cannot read " + path.string());
  Submission submission{.root = real, .is_folder = fs::is_directory(real)};
  if (submission.is_folder) {
    for (const fs::path& entry : entries_of(real)) add_files(submission, entry);
    choose_main(submission, path);
  } else if (fs::is_regular_file(real) && language_of(real) != nullptr) {
    submission = {.root = real.parent_path(), .main = real, .files = {real}};
    // The list grows, since each file may name more.
    for (std::size_t next = 0; next < submission.files.size(); ++next) {
      const fs::path file = submission.files[next];
      const std::string imports = imports_in(file, *language_of(real));
      add_named(submission, submission.root, imports, others);
      add_named(submission, file.parent_path(), imports, others);
    }
  } else {
    throw std::invalid_argument(
        fmt::format("{} is not a {}; to run a program as it is, write: mazecheck verify -- COMMAND",
                    path.string(), known_sources));
  }
  submission.main = submission.main.lexically_relative(submission.root);
  for (fs::path& file : submission.files) file = file.lexically_relative(submission.root);
  return submission;
}

}  // namespace mazecheck
