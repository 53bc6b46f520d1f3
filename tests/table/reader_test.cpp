#include "driftcheck/table/reader.hpp"

#include <sys/stat.h>
#include <zlib.h>

#include <thread>

#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

/// The exact values of the columns, row by row; all columns of numbers if none is named.
std::string values_at(const std::string& path, const Names& names) {
  CsvReader table(path, names);
  const ColumnIndices columns = names.empty() ? table.number_columns() : table.columns(names);
  while (table.next()) {
  }
  Names cells;
  for (table.rewind(); table.next();) {
    for (const auto column : columns) {
      cells.push_back(to_text(table.exact(column)));
      EXPECT_EQ(table.number(column), to_double(table.exact(column)));
    }
  }
  return joined(cells, " ");
}

std::string values_in(std::string_view content, const Names& names = {}) {
  return values_at(TempDir().write("t.csv", content), names);
}

std::string fault_in(std::string_view content, const Names& names = {}) {
  return refusal([&] { values_in(content, names); });
}

TEST(CsvReader, ReadsEveryUsualFormAlike) {
  for (const char* content : {
           "x,y\n0.1,-2\n3,0.25\n",
           "x,y\n0.1,-2\n3,0.25",
           "x;y\n0,1;-2\n3;0,25\n",
           "x;y\n0.1;-2\n3;0.25\n",
           "x\ty\n0,1\t-2\n3\t0,25\n",
           "\"x\",\"y\"\n\"0,1\",\"-2\"\n\"3\",\"0,25\"\n",
           "\uFEFF\"x\",y\r\n0.1,-2\r\n3,0.25\r\n",
           "x,y\r0.1,-2\r3,0.25\r",
           "\n\nx,y\n\n0.1,-2\n,\n  \n3,0.25\n\n",
           "The \"final\" export; March, 2024\nRows:,2\n\nx,y\n0.1,-2\n3,0.25\n",
           "sep=;\nTitle;\nx;y\n0,1;-2\n3;0,25\n",
           " X , Y\u00A0\n 0.1 , -2\n3 ,0.25 \n",
           "day,x,note,y\n2024-01-01,0.1,\"a, b;\nc\",-2\n2024-01-02,3,,0.25\n",
           ",x,y\n0,0.1,-2\n1,3,0.25\n",
           "Unnamed: 0,x,y\n7,0.1,-2\n9,3,0.25\n",
           "x,y,,\n0.1,-2,,\n3,0.25,,\n",
           "x,y\n1E-1,−2\n+3.,1/4\n",
           // Index columns, from pandas and R.
           ",Unnamed: 0.1,Unnamed: 0,x,y\n0,4,4,0.1,-2\n1,6,6,3,0.25\n",
           "x,Unnamed: 0_x,y\n0.1,0,-2\n3,1,0.25\n",
           ",,x,y\n0,0,0.1,-2\n0,1,3,0.25\n",
           ",level_0,index,x,y\n0,0,7,0.1,-2\n1,1,3,3,0.25\n",
           "\"\",\"X.1\",\"x\",\"y\"\n\"1\",1,0.1,-2\n\"2\",2,3,0.25\n",
           // NumPy's savetxt.
           "# x,y\n1.0e-01,-2.0e+00\n3.0e+00,2.5e-01\n",
           "# made on Monday\n# x y\n0.1 -2\n3 0.25\n",
           "# x, y\n0.1 -2\n3 0.25\n",
           "#x y\n0.1,-2\n3,0.25\n",
           "  x      y\r\n0.1  -2.00 \r\n  3   0.25\r\n",
           // R's write.table.
           "\"x\" \"y\"\n\"1\" 0.1 -2\n\"2\" 3 0.25\n",
           "\"x\"\t\"y\"\n\"8\"\t0.1\t-2\n\"5\"\t3\t0.25\n",
           "\"x\",\"y\"\n\"first one\",0.1,-2\n\"other\",3,0.25\n",
           "x\ty\n1\t0.1\t-2\n2\t3\t0.25\n",
       }) {
    EXPECT_EQ(values_in(content), "0.1 -2 3 0.25") << content;
    EXPECT_EQ(values_in(content, {"y", "x"}), "-2 0.1 0.25 3") << content;
  }
  EXPECT_EQ(values_in(",0,1\n0,0.1,-2\n1,3,0.25\n"), "0.1 -2 3 0.25");
  EXPECT_EQ(values_in("Weights\nw\n0,5\n1,250\n"), "0.5 1.25");
}

TEST(CsvReader, KeepsDataThatOnlyLookLikeAnIndexOrAComment) {
  EXPECT_EQ(values_in("X,index\n1,0\n2,1\n"), "1 0 2 1");
  EXPECT_EQ(values_in("index,y\n99.5,0\n101,1\n"), "99.5 0 101 1");
  EXPECT_EQ(values_in("# of clicks,y\n5,0\n", {"# of clicks"}), "5");
  EXPECT_EQ(values_in("my weight\n5\n6\n"), "5 6");
  EXPECT_EQ(values_in("x\n1,5\n2,5\n", {"x"}), "1.5 2.5");
}

TEST(CsvReader, TakesTrueAndFalseAsOneAndZero) {
  EXPECT_EQ(values_in("x,new,old\n0.5,True,FALSE\n2,false,tRUE\n"), "0.5 1 0 2 0 1");
  EXPECT_EQ(values_in("new,old\nTrue,False\n"), "1 0");
  EXPECT_THAT(fault_in("x,new\n1,True\n2,maybe\n3,False\n"), HasSubstr("line 3, column 2"));
  EXPECT_EQ(values_in("x,word\n1,true\n2,blue\n"), "1 2");
  EXPECT_EQ(values_in("Export,March\nFiltered,TRUE\nx,y\n1,2\n"), "1 2");
  EXPECT_THAT(fault_in("True,False\nFalse,True\n"), HasSubstr("no header"));
}

TEST(CsvReader, ReadsGzipAndRefusesItDamaged) {
  std::string content = "Title\nx\n";
  Names expected;
  for (int i = 0; i < 15'000; ++i) content += expected.emplace_back(std::to_string(i)) + "\n";
  const TempDir folder;
  gzFile file = gzopen(folder.path("t.csv.gz").c_str(), "wb");
  gzfwrite(content.data(), 1, content.size(), file);
  ASSERT_EQ(gzclose(file), Z_OK);
  EXPECT_EQ(values_at(folder.path("t.csv.gz"), {"x"}), joined(expected, " "));

  std::string packed = folder.read("t.csv.gz");
  EXPECT_THAT(fault_in(packed.substr(0, packed.size() / 2)), HasSubstr("cut short"));
  packed[packed.size() - 6] ^= 1;  // in the checksum
  EXPECT_THAT(fault_in(packed), HasSubstr("damaged"));
}

TEST(CsvReader, TakesNoSplitNumberForARowName) {
  for (const char* content : {"x,y\n1,5,7\n2,5,8\n", "\"n\",\"x\"\n\"a\",1,5\n\"b\",2,5\n",
                              "x\n1 234\n2 500\n", "x\ty\n5\t1\t2\n3\t1\t2\n"}) {
    EXPECT_NE(fault_in(content, {"x"}), "no error") << content;
  }
  EXPECT_THAT(fault_in("unit price\n1 234,5\n3 400\n"), HasSubstr("no header"));
}

TEST(CsvReader, NamesTheLineAndColumnOfABadCell) {
  for (const std::string cell : {"", "nan", "NaN", "-inf", "NA", "abc", "5%", "0x10"}) {
    EXPECT_THAT(fault_in("x,y\n1," + cell + "\n3,4\n"), HasSubstr("t.csv: line 2, column 2 ('y')")) << cell;
  }
  EXPECT_THAT(fault_in("x\nnan\n1\n"), HasSubstr("line 2"));
  EXPECT_THAT(fault_in("Title\r\n\r\nx,note\r\n1,\"a\r\nb\"\r\n\r\n,c\r\n"), HasSubstr("line 7, column 1"));
}

TEST(CsvReader, RefusesWhatItCouldMisread) {
  EXPECT_THAT(fault_in("x\ty\n1,234\t5\n"), HasSubstr("ambiguous"));
  EXPECT_THAT(fault_in("x;y\n1.234;0,5\n"), HasSubstr("ambiguous"));
  EXPECT_THAT(fault_in("x,y\n\"1,234.5\",1\n2,3\n"), HasSubstr("thousands"));
  EXPECT_THAT(fault_in("x,y\n0,5,1,5\n", {"x"}), HasSubstr("decimal commas"));
  EXPECT_THAT(fault_in("x,y,z\n1,2,3\n1,2\n", {"x"}), HasSubstr("line 3: the header has 3"));
  EXPECT_THAT(fault_in("x,n\n1,\"a\n2,b\n"), HasSubstr("left open"));
  EXPECT_THAT(fault_in("x,n\n1,\"a\n2,\"b\"\n"), HasSubstr("line 2, column 2: a quotation mark"));
  EXPECT_THAT(fault_in("1,2\n3,4\n"), HasSubstr("no header"));
  EXPECT_THAT(fault_in("n,x\na,1\nb,2\nTotal,3\n"), HasSubstr("total"));
  EXPECT_THAT(fault_in("x,x\n1,2\n", {"x"}), HasSubstr("both called"));
  EXPECT_THAT(fault_in(std::string("\xFF\xFEx\0\n\0", 6)), HasSubstr("UTF-8"));
  EXPECT_THAT(fault_in("\n"), HasSubstr("empty"));
  EXPECT_THAT(fault_in("x,y\n", {"x"}), HasSubstr("no rows"));
  EXPECT_THAT(fault_in("x,n\n1,\"" + std::string(2 * max_csv_cell_bytes, 'a'), {"x"}), HasSubstr("limit"));
}

TEST(CsvReader, ListsTheColumnsWhenOneIsMissing) {
  EXPECT_THAT(fault_in("Title\nx;y\n1;2\n", {"x", "z"}),
              HasSubstr("no column is called 'z'; line 2 has 'x', 'y'"));
}

TEST(CsvReader, ReadsALongPipeTwice) {
  std::string content = "x\r\n";
  Names expected;
  for (int i = 0; i < 20'000; ++i) content += expected.emplace_back(std::to_string(i)) + "\r\n";
  const TempDir folder;
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  const std::jthread writer([&] { folder.write("pipe", content); });
  EXPECT_EQ(values_at(folder.path("pipe"), {}), joined(expected, " "));
}

}  // namespace
}  // namespace driftcheck::test
