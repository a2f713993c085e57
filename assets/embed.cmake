# Writes TABLE, a source file that defines all_assets() to hold each of FILES.
set(rows "")
foreach(file IN LISTS FILES)
  file(READ ${file} bytes HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${file}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${TABLE} "#include \"assets/assets.hpp\"
const std::vector<sat::Asset>& sat::all_assets() {
  static const std::vector<Asset> table{
${rows}  };
  return table;
}
")
