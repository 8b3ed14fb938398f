package dev.stairjoin.match.store;

import dev.stairjoin.core.StairjoinException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a store. Any number of processes may have one: a reader sees one moment, and
 * writers take turns. Work that throws changes nothing.
 */
public final class Store implements AutoCloseable {
  private final Location location;
  private @Nullable Connection connection;
  private boolean isNew;
  private boolean closed;

  private Store(Location location) {
    this.location = location;
  }

  /** Opens a store that exists, and brings it to the latest format. */
  public static Store open(String name) {
    Store store = new Store(Location.of(name));
    store.prepare(false);
    return store;
  }

  /** Opens a store, or gets ready to make one with the first {@link #write} that succeeds. */
  public static Store openOrCreate(String name) {
    Store store = new Store(Location.of(name));
    store.location.allowNew();
    store.prepare(true);
    return store;
  }

  private void prepare(boolean mayCreate) {
    try {
      int format = run(false, transaction -> Migrations.format(transaction, location));
      isNew = format == 0;
      if (isNew && !mayCreate) {
        throw new StairjoinException(location + " holds no store. stairjoin match makes one");
      }
      if (!isNew && format < Migrations.LATEST) {
        update(transaction -> {});
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public Location location() {
    return location;
  }

  /** Returns whether there is nothing to {@link #read} yet. */
  public synchronized boolean isNew() {
    return isNew;
  }

  public synchronized <T> T read(Function<Transaction, T> work) {
    return run(false, work);
  }

  /** Returns once the changes are on disk. */
  public synchronized <T> T write(Function<Transaction, T> work) {
    T result =
        run(
            true,
            transaction -> {
              // Asked each time, since a newer release may have migrated the store meanwhile.
              Migrations.apply(transaction, Migrations.format(transaction, location));
              return work.apply(transaction);
            });
    if (location.isDraft()) {
      disconnect();
      location.publish();
    }
    isNew = false;
    return result;
  }

  /** As {@link #write}, for work with no result. */
  public void update(Consumer<Transaction> work) {
    write(
        transaction -> {
          work.accept(transaction);
          return true;
        });
  }

  private <T> T run(boolean writing, Function<Transaction, T> work) {
    if (closed) {
      throw new StairjoinException("The store " + location + " is closed");
    }
    boolean committed = false;
    try {
      if (connection == null) {
        connection = location.connect();
        connection.setAutoCommit(false);
      }
      Transaction transaction = new Transaction(connection, location);
      location.begin(writing).forEach(transaction::execute);
      T result = work.apply(transaction);
      transaction.commit();
      committed = true;
      return result;
    } catch (SQLException e) {
      throw location.error(e);
    } finally {
      // That rolls back, and a connection that was lost is made anew by the next transaction.
      if (!committed) {
        disconnect();
      }
    }
  }

  private void disconnect() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // The database rolls back by itself what was not committed.
    }
    connection = null;
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect();
    location.release();
  }
}
