package dev.stairjoin.sql.statement;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * {@code ATTACH 'url' AS name [USER 'user'] [PASSWORD 'password']}. The strings are not operands,
 * and it prints without them.
 */
public final class SqlAttach extends SqlCall {
  /** What a syntax error says in place of quoting a text that {@link #mayHoldPassword}. */
  public static final String USAGE =
      "the text is not shown, as it may hold a password\n"
          + "Write ATTACH 'jdbc:...' AS name [USER 'user'] [PASSWORD 'password']";

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("ATTACH", SqlKind.OTHER_DDL);

  private final String url;
  private final SqlIdentifier name;
  private final @Nullable String user;
  private final @Nullable String password;

  public SqlAttach(
      SqlParserPos pos,
      String url,
      SqlIdentifier name,
      @Nullable String user,
      @Nullable String password) {
    super(pos);
    this.url = url;
    this.name = name;
    this.user = user;
    this.password = password;
  }

  /** Whether some text holds an ATTACH, even a mistyped one. */
  public static boolean mayHoldPassword(String text) {
    return Pattern.compile("(?im)jdbc:|(^|;|\\*/)\\s*+attach\\b|\\bpassword\\s++'")
        .matcher(text)
        .find();
  }

  public String url() {
    return url;
  }

  public SqlIdentifier name() {
    return name;
  }

  public @Nullable String user() {
    return user;
  }

  public @Nullable String password() {
    return password;
  }

  @Override
  public SqlOperator getOperator() {
    return OPERATOR;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of(name);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword("ATTACH");
    writer.literal("'***'");
    writer.keyword("AS");
    name.unparse(writer, 0, 0);
  }
}
