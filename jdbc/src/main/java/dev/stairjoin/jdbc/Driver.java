package dev.stairjoin.jdbc;

import dev.stairjoin.jdbc.session.ExternalAccess;
import dev.stairjoin.jdbc.session.Session;
import dev.stairjoin.rules.Settings;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:stairjoin:}; see {@link ConnectionUrl}. It is built on Avatica and not
 * on Calcite's connection, so no property can name a model or a class to load.
 */
public final class Driver extends UnregisteredDriver {
  static {
    new Driver().register();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    return Errors.guard(
        () -> {
          ConnectionUrl parsed = ConnectionUrl.parse(url, info == null ? new Properties() : info);
          Session session = new Session(parsed.sources(), Settings.DEFAULT);
          try {
            parsed.settings().forEach(session::set);
          } catch (RuntimeException e) {
            session.close();
            throw e;
          }
          return new StairjoinConnection(this, factory, url, session);
        });
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
    return Stream.concat(
            Stream.of(ConnectionUrl.FILE, ExternalAccess.NAME), Settings.NAMES.stream())
        .map(name -> new DriverPropertyInfo(name, info == null ? null : info.getProperty(name)))
        .toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public Meta createMeta(AvaticaConnection connection) {
    return new CatalogMeta((StairjoinConnection) connection);
  }

  @Override
  protected String getConnectStringPrefix() {
    return ConnectionUrl.PREFIX;
  }

  @Override
  protected AvaticaFactory createFactory() {
    return new JdbcFactory();
  }

  @Override
  protected DriverVersion createDriverVersion() {
    return DriverVersion.load(Driver.class, "dev/stairjoin/jdbc/driver.properties", "", "", "", "");
  }
}
