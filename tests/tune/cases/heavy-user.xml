<?xml version="1.0"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>research,prod,backfill</value></property>
  <property><name>yarn.scheduler.capacity.root.research.capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.prod.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.backfill.capacity</name><value>20</value></property>
  <property><name>yarn.scheduler.capacity.root.backfill.user-limit-factor</name><value>5</value></property>
  <property><name>yarn.scheduler.capacity.root.research.maximum-am-resource-percent</name><value>0.3</value></property>
</configuration>
