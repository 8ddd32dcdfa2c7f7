<?xml version="1.0"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>ci,batch,bi</value></property>
  <property><name>yarn.scheduler.capacity.root.ci.capacity</name><value>20</value></property>
  <property><name>yarn.scheduler.capacity.root.batch.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.bi.capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.ci.maximum-capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.batch.user-limit-factor</name><value>2</value></property>
</configuration>
