# Writes TABLE, a source file that defines FUNCTION to give each of FILES, under its name in NAMES.
set(rows "")
foreach(name file IN ZIP_LISTS NAMES FILES)
  file(READ ${file} bytes HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${TABLE} "#include \"assets/assets.hpp\"
const std::vector<sat::Asset>& sat::${FUNCTION}() {
  static const std::vector<Asset> table{
${rows}  };
  return table;
}
")
