# A template's ACL admits the app that creates the queue, and no other until a refresh.
until: 20s
cluster:
  nodes: [{name: n, memory: 8Gi, vcores: 8}]
scheduler:
  queues:
    teams:
      capacity: 1w
      auto-queue-creation-v2.enabled: true
      auto-queue-creation-v2.leaf-template.acl_submit_applications: ann
  properties:
    yarn.acl.enable: true
    yarn.scheduler.capacity.root.acl_submit_applications: nobody
    yarn.scheduler.capacity.root.acl_administer_queue: nobody
apps:
  - {name: creates, user: ann, queue: root.teams.ann, stages: [{duration: 1}]}
  - {name: before, user: ann, queue: root.teams.ann, submit: 4, stages: [{duration: 1}]}
  - {name: after, user: ann, queue: root.teams.ann, submit: 8, stages: [{duration: 1}]}
events:
  - {at: 6, set: {yarn.scheduler.capacity.node-locality-delay: 3}}
