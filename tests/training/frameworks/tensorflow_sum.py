"""Sums index + 1 over all workers, which find each other through TF_CONFIG alone."""

import tensorflow as tf

strategy = tf.distribute.MultiWorkerMirroredStrategy()
value = strategy.run(lambda: tf.constant(strategy.cluster_resolver.task_id + 1.0))
print("sum", int(strategy.reduce("SUM", value, axis=None)))
