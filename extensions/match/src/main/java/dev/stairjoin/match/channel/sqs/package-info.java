/** Tasks and answers as messages on two queues of Amazon SQS. */
@NullMarked
package dev.stairjoin.match.channel.sqs;

import org.jspecify.annotations.NullMarked;
