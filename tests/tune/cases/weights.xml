<?xml version="1.0"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>ads,search</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.capacity</name><value>6w</value></property>
  <property><name>yarn.scheduler.capacity.root.search.capacity</name><value>2w</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.queues</name><value>bidding,reports</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.bidding.capacity</name><value>1w</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.reports.capacity</name><value>3w</value></property>
  <property><name>yarn.scheduler.capacity.root.search.queues</name><value>index,ranking</value></property>
  <property><name>yarn.scheduler.capacity.root.search.index.capacity</name><value>1w</value></property>
  <property><name>yarn.scheduler.capacity.root.search.ranking.capacity</name><value>1w</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.bidding.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.ads.reports.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.search.index.user-limit-factor</name><value>10</value></property>
  <property><name>yarn.scheduler.capacity.root.search.ranking.user-limit-factor</name><value>10</value></property>
</configuration>
