# The state that every API starts with, by organisation and then by path below /v1/orgs/{org_id}.
# A field that is left out gets its default from the contract, or comes from the resource's owner
# (a service's project_id); created_at is the organisation's. An owner comes before what it owns.

org_01JQ8ZK3M5X7V2N9B4T6R0WYCD:
  singletons:
    '': {id: org_01JQ8ZK3M5X7V2N9B4T6R0WYCD, name: Mercado Ipê, billing_email: financeiro@example.com, created_at: '2026-02-09T13:00:00Z'}
    /usage: {vcpu_hours: 3024, memory_gb_hours: 6048, egress_gb: 412.5, cost_cents: 187400}
    /budget: {monthly_cents: 400000}
    /projects/prj_loja/usage: {vcpu_hours: 1344, memory_gb_hours: 2688, egress_gb: 380, cost_cents: 91200}
    /projects/prj_pagamentos/usage: {vcpu_hours: 1008, memory_gb_hours: 2016, egress_gb: 21, cost_cents: 56800}
    /projects/prj_estoque/usage: {vcpu_hours: 336, memory_gb_hours: 672, egress_gb: 4.5, cost_cents: 17900}
    /projects/prj_relatorios/usage: {vcpu_hours: 336, memory_gb_hours: 672, egress_gb: 7, cost_cents: 21500}
    /services/svc_loja_web/autoscaling: {enabled: true, min_replicas: 3, max_replicas: 10}

  collections:
    - path: /regions
      items:
        - {id: br-sao, name: São Paulo}
        - {id: br-for, name: Fortaleza}
    - path: /plans
      items:
        - {id: nano, vcpus: 0.25, memory_mb: 512, monthly_cents: 2900}
        - {id: small, vcpus: 0.5, memory_mb: 1024, monthly_cents: 9900}
        - {id: medium, vcpus: 1, memory_mb: 2048, monthly_cents: 19900}
        - {id: large, vcpus: 4, memory_mb: 8192, monthly_cents: 74900}
    - path: /runtimes
      items:
        - {id: go, versions: ['1.25', '1.26']}
        - {id: node, versions: ['22', '24']}
        - {id: python, versions: ['3.13', '3.14']}
        - {id: java, versions: ['21', '25']}
        - {id: docker, versions: []}
    - path: /quotas
      items:
        - {name: projects, limit: 25, scope: organization}
        - {name: environments, limit: 10, scope: project}
        - {name: replicas, limit: 20, scope: service}
    - path: /maintenance-windows
      items:
        - {id: mnt_sao, region: br-sao, schedule: Sundays 03:00-04:00 BRT, description: Host updates; instances move one at a time}
    - path: /invoices
      items:
        - {id: inv_2026_08, month: 2026-08, status: open, total_cents: 371900, created_at: '2026-09-01T09:00:00Z'}
        - {id: inv_2026_07, month: 2026-07, status: paid, total_cents: 348200, created_at: '2026-08-01T09:00:00Z'}

    - path: /users
      items:
        - {id: usr_ana, name: Ana Ribeiro, email: ana.ribeiro@example.com, role: admin}
        - {id: usr_bruno, name: Bruno Tavares, email: bruno.tavares@example.com, role: viewer}
        - {id: usr_carolina, name: Carolina Menezes, email: carolina.menezes@example.com, role: developer, created_at: '2026-09-14T12:05:00Z'}
        - {id: usr_rafael_costa, name: Rafael Costa, email: rafael.costa@example.com, role: developer}
        - {id: usr_rafael_lima, name: Rafael Lima, email: rafael.lima@example.com, role: developer}
    - path: /roles
      items:
        - {id: admin, description: "Everything, including people's access"}
        - {id: developer, description: Deploys and changes services}
        - {id: viewer, description: Only reads}
    - path: /teams
      items:
        - {id: team_plataforma, name: plataforma, description: Infrastructure}
    - path: /teams/team_plataforma/members
      items:
        - {id: mbr_ana, team_id: team_plataforma, user_id: usr_ana}
        - {id: mbr_rafael_lima, team_id: team_plataforma, user_id: usr_rafael_lima}
    - path: /invitations
      items:
        - {id: ivt_0004, email: carolina.menezes@example.com, status: accepted, created_at: '2026-09-14T11:40:00Z'}

    - path: /networks
      items:
        - {id: net_producao, name: producao, cidr: 10.10.0.0/16}
        - {id: net_homologacao, name: homologacao, cidr: 10.20.0.0/16}
    - path: /projects
      items:
        - {id: prj_loja, name: loja, description: The online shop, exposure: public}
        - {id: prj_pagamentos, name: pagamentos, description: Payments}
        - {id: prj_estoque, name: estoque, description: Stock levels, exposure: shared}
        - {id: prj_relatorios, name: relatorios, description: Sales reports}
    - path: /networks/net_producao/grants
      items:
        - {id: ngr_loja_pagamentos, network_id: net_producao, from_project_id: prj_loja, to_project_id: prj_pagamentos, port: 8443, created_at: '2026-03-02T14:10:00Z'}
    - path: /access
      items:
        - {id: acc_rafael_lima_pagamentos, user_id: usr_rafael_lima, project_id: prj_pagamentos, role: developer}
        - {id: acc_rafael_costa_loja, user_id: usr_rafael_costa, project_id: prj_loja, role: developer}
        - {id: acc_bruno_relatorios, user_id: usr_bruno, project_id: prj_relatorios, role: viewer}
    - path: /environments
      items:
        - {id: env_loja_prod, project_id: prj_loja, name: producao, kind: production, network_id: net_producao}
        - {id: env_loja_hml, project_id: prj_loja, name: homologacao, kind: staging, auto_deploy: true, network_id: net_homologacao}
        - {id: env_pagamentos_prod, project_id: prj_pagamentos, name: producao, kind: production, auto_deploy: true, network_id: net_producao}
        - {id: env_estoque_prod, project_id: prj_estoque, name: producao, kind: production, network_id: net_producao}
        - {id: env_relatorios_prod, project_id: prj_relatorios, name: producao, kind: production, auto_deploy: true, network_id: net_producao}
    - path: /environments/env_loja_prod/variables
      items:
        - {name: CDN_URL, value: 'https://cdn.example.com'}
        - {name: LOG_LEVEL, value: warn}
        - {name: TZ, value: America/Sao_Paulo}
    - path: /environments/env_loja_hml/variables
      items:
        - {name: FAKE_PAYMENTS, value: 'on'}
        - {name: LOG_LEVEL, value: debug}
        - {name: TZ, value: America/Sao_Paulo}
    - path: /environments/env_pagamentos_prod/variables
      items:
        - {name: LOG_LEVEL, value: info}
        - {name: TZ, value: America/Sao_Paulo}

    - path: /repositories
      items:
        - {id: repo_loja, name: ipe/loja, url: 'https://git.example.com/ipe/loja'}
        - {id: repo_pagamentos, name: ipe/pagamentos, url: 'https://git.example.com/ipe/pagamentos'}
        - {id: repo_estoque, name: ipe/estoque, url: 'https://git.example.com/ipe/estoque'}
        - {id: repo_relatorios, name: ipe/relatorios, url: 'https://git.example.com/ipe/relatorios'}
    - {path: /repositories/repo_loja/branches, items: [{name: main, commit: b71e0c4, message: Show delivery dates in the basket}]}
    - {path: /repositories/repo_pagamentos/branches, items: [{name: main, commit: e52d7a8, message: Accept guest checkouts}]}
    - {path: /repositories/repo_estoque/branches, items: [{name: main, commit: a09d3f1, message: Reserve stock for ten minutes}]}
    - {path: /repositories/repo_relatorios/branches, items: [{name: main, commit: d4c88b2, message: Add sales by state}]}
    - path: /services
      items:
        - {id: svc_loja_web, environment_id: env_loja_prod, name: loja-web, repository_id: repo_loja, runtime: node, port: 3000, plan: medium, replicas: 3, status: running, live_deployment_id: dep_0139}
        - {id: svc_loja_web_hml, environment_id: env_loja_hml, name: loja-web-hml, repository_id: repo_loja, runtime: node, port: 3000, status: running, live_deployment_id: dep_0141}
        - {id: svc_pagamentos_api, environment_id: env_pagamentos_prod, name: pagamentos-api, repository_id: repo_pagamentos, runtime: go, port: 8443, plan: medium, replicas: 3, status: degraded, internal_name: pagamentos, live_deployment_id: dep_0140}
        - {id: svc_estoque_api, environment_id: env_estoque_prod, name: estoque-api, repository_id: repo_estoque, runtime: java, replicas: 2, status: running, internal_name: estoque, live_deployment_id: dep_0137}
        - {id: svc_relatorios_painel, environment_id: env_relatorios_prod, name: relatorios-painel, repository_id: repo_relatorios, runtime: python, status: running, live_deployment_id: dep_0136}
    - path: /services/svc_pagamentos_api/variables
      items:
        - {name: DATABASE_URL, value: 'postgres://pagamentos:jabuticaba-42@db.example.com:5432/pagamentos'}
        - {name: DB_PASSWORD, value: jabuticaba-42}
        - {name: LOG_LEVEL, value: info}
        - {name: PIX_TIMEOUT, value: 10s}
    - path: /services/svc_loja_web/variables
      items:
        - {name: PAGAMENTOS_URL, value: 'https://pagamentos.producao.internal:8443'}
    - path: /services/svc_pagamentos_api/events
      items:
        - {id: evt_0002, message: "Deployment dep_0143: failed", created_at: '2026-09-15T17:42:00Z'}
        - {id: evt_0001, message: "Deployment dep_0140: live", created_at: '2026-09-11T14:23:00Z'}
    - path: /builds
      items:
        - {id: bld_0143, service_id: svc_pagamentos_api, commit: 9f3c2ab, status: succeeded, created_at: '2026-09-15T17:30:00Z', finished_at: '2026-09-15T17:31:00Z'}
        - {id: bld_0140, service_id: svc_pagamentos_api, commit: c18a6de, status: succeeded, created_at: '2026-09-11T14:20:00Z', finished_at: '2026-09-11T14:21:00Z'}
    - path: /deployments
      items:
        - {id: dep_0143, service_id: svc_pagamentos_api, commit: 9f3c2ab, message: Issue tax receipts, status: failed, trigger: push, author_id: usr_rafael_lima, created_at: '2026-09-15T17:30:00Z', finished_at: '2026-09-15T17:42:00Z'}
        # Stays queued, so that there is always a deployment to cancel.
        - {id: dep_0142, service_id: svc_relatorios_painel, commit: d4c88b2, message: Add sales by state, status: queued, trigger: push, author_id: usr_ana, created_at: '2026-09-15T17:25:00Z'}
        - {id: dep_0141, service_id: svc_loja_web_hml, commit: b71e0c4, message: Show delivery dates in the basket, status: live, trigger: push, author_id: usr_rafael_costa, created_at: '2026-09-14T19:02:00Z', finished_at: '2026-09-14T19:05:00Z'}
        - {id: dep_0140, service_id: svc_pagamentos_api, commit: c18a6de, message: Retry Pix confirmations, status: live, trigger: push, author_id: usr_rafael_lima, created_at: '2026-09-11T14:20:00Z', finished_at: '2026-09-11T14:23:00Z'}
        - {id: dep_0139, service_id: svc_loja_web, commit: f60b913, message: Speed up search, status: live, author_id: usr_rafael_costa, created_at: '2026-09-10T13:00:00Z', finished_at: '2026-09-10T13:04:00Z'}
        - {id: dep_0138, service_id: svc_pagamentos_api, commit: ab47c05, message: Add card instalments, status: superseded, trigger: push, author_id: usr_rafael_lima, created_at: '2026-09-03T18:45:00Z', finished_at: '2026-09-03T18:48:00Z'}
        - {id: dep_0137, service_id: svc_estoque_api, commit: a09d3f1, message: Reserve stock for ten minutes, status: live, author_id: usr_ana, created_at: '2026-08-27T12:30:00Z', finished_at: '2026-08-27T12:36:00Z'}
        - {id: dep_0136, service_id: svc_relatorios_painel, commit: c7f215e, message: Export to CSV, status: live, trigger: push, author_id: usr_ana, created_at: '2026-08-20T16:10:00Z', finished_at: '2026-08-20T16:12:00Z'}

    - path: /domains
      items:
        - {id: dom_loja, service_id: svc_loja_web, name: loja.example.com, status: verified}
    - path: /certificates
      items:
        - {id: crt_loja, domain_id: dom_loja, issuer: Example CA, status: expiring, expires_at: '2026-09-29T00:00:00Z', created_at: '2026-07-01T00:00:00Z'}
    - path: /gateways
      items:
        - {id: gtw_principal, name: principal}
    - path: /gateways/gtw_principal/routes
      items:
        - {id: rte_loja, domain_id: dom_loja, service_id: svc_loja_web, path_prefix: /}
    - path: /gateways/gtw_principal/private-entries
      items:
        - {id: pen_escritorio, name: escritorio, service_id: svc_relatorios_painel, source_cidr: 192.0.2.0/24, port: 8080}

    - path: /jobs
      items:
        - id: job_conciliacao
          service_id: svc_pagamentos_api
          name: conciliacao
          command: ./pagamentos conciliar
          schedule: 0 6 * * *
          variables: [{name: BATCH_SIZE, value: '200'}, {name: DB_PASSWORD, value: jabuticaba-42}]
    - path: /jobs/job_conciliacao/runs
      items:
        - {id: run_0311, job_id: job_conciliacao, status: succeeded, created_at: '2026-09-15T06:00:00Z', finished_at: '2026-09-15T06:02:00Z'}
        - {id: run_0310, job_id: job_conciliacao, status: failed, created_at: '2026-09-14T06:00:00Z', finished_at: '2026-09-14T06:12:00Z'}
    - path: /volumes
      items:
        - {id: vol_relatorios, service_id: svc_relatorios_painel, name: exportacoes, mount_path: /dados, size_gb: 50}
    - path: /volumes/vol_relatorios/snapshots
      items:
        - {id: snp_0915, volume_id: vol_relatorios, name: diario-2026-09-15, created_at: '2026-09-15T05:00:00Z'}
    - path: /log-drains
      items:
        - {id: drn_pagamentos, name: pagamentos, project_id: prj_pagamentos, url: 'https://logs.example.com/pagamentos'}
    - path: /channels
      items:
        - {id: chn_plantao, name: plantao, kind: pager}
        - {id: chn_engenharia, name: engenharia, kind: chat}
    - path: /alerts
      items:
        - {id: alr_erros, service_id: svc_pagamentos_api, name: erros, metric: error_percent, threshold: 2, channel_id: chn_plantao}
    - path: /incidents
      items:
        - {id: inc_0007, alert_id: alr_erros, status: open, created_at: '2026-09-15T17:44:00Z'}
    - path: /webhooks
      items:
        - {id: whk_deploys, name: deploys, url: 'https://hooks.example.com/deploys', events: [deployment.live, deployment.failed]}
    - path: /audit-events
      items:
        - {id: aud_0003, action: deployments.create, resource: /deployments/dep_0143, author_id: usr_rafael_lima, author_email: rafael.lima@example.com, request_id: req_7d41c9, created_at: '2026-09-15T17:30:00Z'}
        - {id: aud_0002, action: invitations.create, resource: /invitations/ivt_0004, author_id: usr_ana, author_email: ana.ribeiro@example.com, request_id: req_52be07, created_at: '2026-09-14T11:40:00Z'}
        - {id: aud_0001, action: networks.grants.create, resource: /networks/net_producao/grants/ngr_loja_pagamentos, author_id: usr_ana, author_email: ana.ribeiro@example.com, request_id: req_0a93f4, created_at: '2026-03-02T14:10:00Z'}

org_01JR2C6H8P4D1F7G3S5A9E0KTW:
  singletons:
    '': {id: org_01JR2C6H8P4D1F7G3S5A9E0KTW, name: Transportes Sabiá, billing_email: contas@example.org, created_at: '2026-04-20T10:00:00Z'}
  collections:
    - path: /users
      items:
        - {id: usr_otavio, name: Otávio Nunes, email: otavio.nunes@example.org, role: admin}
    - path: /projects
      items:
        - {id: prj_frota, name: frota, description: Fleet tracking}
