<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>yarn.scheduler.capacity.resource-calculator</name>
    <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
  </property>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>research,serving</value></property>
  <property><name>yarn.scheduler.capacity.root.research.capacity</name><value>75</value></property>
  <property><name>yarn.scheduler.capacity.root.research.queues</name><value>vision,speech,notebooks</value></property>
  <property><name>yarn.scheduler.capacity.root.research.vision.capacity</name><value>45</value></property>
  <property><name>yarn.scheduler.capacity.root.research.vision.user-limit-factor</name><value>4</value></property>
  <property><name>yarn.scheduler.capacity.root.research.speech.capacity</name><value>45</value></property>
  <property><name>yarn.scheduler.capacity.root.research.notebooks.capacity</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.serving.capacity</name><value>25</value></property>
</configuration>
