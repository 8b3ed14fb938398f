package dev.stairjoin.spark.partition;

import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Counts a task's chunks against its share of Spark's execution memory. It grows as needed, and
 * leaves half of that share to the operators that come later in the task.
 */
final class Reservation extends MemoryConsumer {
  /** This much is used even if none is granted, or a task would do nothing but read again. */
  private static final long LEAST_BYTES = 1L << 20;

  private long most;

  Reservation(TaskContext task, long most) {
    super(task.taskMemoryManager(), MemoryMode.ON_HEAP);
    this.most = most;
    task.addTaskCompletionListener((TaskCompletionListener) done -> freeMemory(getUsed()));
  }

  /** Whether so many bytes may be held. */
  boolean covers(long bytes) {
    if (bytes > most) {
      return false;
    }
    if (bytes > Math.max(LEAST_BYTES, getUsed())) {
      long wanted = Math.min(most, 2 * bytes);
      acquireMemory(2 * wanted - getUsed());
      freeMemory(getUsed() / 2);
      most = getUsed() < wanted ? Math.max(LEAST_BYTES, getUsed()) : most;
    }
    return bytes <= most;
  }

  @Override
  public long spill(long size, MemoryConsumer trigger) {
    return 0;
  }
}
