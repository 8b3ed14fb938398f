package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.catalog.Catalog;
import dev.stairjoin.sql.statement.SqlAttach;
import dev.stairjoin.sql.statement.SqlDetach;
import dev.stairjoin.storage.database.Database;
import dev.stairjoin.storage.database.Login;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlIdentifier;

/** The statements on attached databases. */
final class Attachments {
  private Attachments() {}

  static Command attach(Session session, SqlAttach attach) {
    String name = attach.name().getSimple();
    return Command.direct(
        null,
        (parameters, flag) -> {
          session.externalAccess().require("ATTACH");
          Catalog catalog = session.catalog();
          if (catalog.find(name) != null || catalog.databases().containsKey(name)) {
            throw new StairjoinException("The name '" + name + "' is already in use");
          }
          Login login = new Login(attach.url(), attach.user(), attach.password());
          catalog.databases().put(name, Database.attach(name, login));
          return new Result.Count(0);
        });
  }

  /** Returns the columns of the table that a qualified name stands for. */
  static RelDataType rowType(Session session, SqlIdentifier name, AtomicBoolean cancelFlag) {
    Table table = session.attached(cancelFlag).find(name.names);
    if (table == null) {
      throw Places.error(name, "there is no table or view '" + name + "'");
    }
    return table.getRowType(session.types());
  }

  static Command detach(Session session, SqlDetach detach) {
    return Command.direct(
        null,
        (parameters, flag) -> {
          Database database = session.catalog().databases().remove(detach.name().getSimple());
          if (database == null) {
            throw Places.error(detach.name(), "no database is attached as '" + detach.name() + "'");
          }
          database.close();
          return new Result.Count(0);
        });
  }
}
