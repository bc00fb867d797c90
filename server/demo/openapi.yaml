openapi: 3.1.0
info:
  title: Zero API (stand-in)
  version: 1.0.0
  description: |
    A reconstruction from Zero's public documentation. It is not Zero's own contract.

    Lists come in pages: pass `next_cursor` as `cursor` until it is null. Errors are `application/problem+json`.
    Every response has an `X-Request-Id` header. Another organisation's resources answer 404.

    `x-zero-permission` says what an agent needs to call an operation: `read`, `mutate`, `destructive`, or `never`
    for what only a person may do. `x-zero-unique` names the fields that no two items of a collection share.
servers:
  - url: https://api.zero.nnumbers.com.br
security:
  - bearer: []
tags:
  - {name: organization, description: 'The organisation, and what Zero offers it.'}
  - {name: billing, description: 'Usage, invoices and the budget.'}
  - {name: projects, description: Projects and their environments.}
  - {name: services, description: What runs in an environment.}
  - {name: variables, description: Environment variables. A service's own win over its environment's.}
  - {name: deployments, description: From a commit to a live service.}
  - {name: observability, description: 'Logs, metrics, alerts and incidents.'}
  - {name: domains, description: Custom domains and their certificates.}
  - {name: gateways, description: How requests from outside Zero get to services.}
  - {name: networks, description: Traffic between projects. Only a person changes it.}
  - {name: access, description: 'People, teams, and who may work on which project.'}
  - {name: audit, description: Who changed what.}
  - {name: jobs, description: Scheduled and one-off commands.}
  - {name: volumes, description: Persistent disks and their snapshots.}
  - {name: webhooks, description: Events sent to your own systems.}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  headers:
    Location: {description: Where to read the work in progress., required: true, schema: {type: string, format: uri-reference}}
    RequestId: {description: Quote it to support., schema: {type: string}}

  parameters:
    org_id: {name: org_id, in: path, required: true, schema: {type: string}, example: org_01JQ8ZK3M5X7V2N9B4T6R0WYCD}
    invoice_id: {name: invoice_id, in: path, required: true, schema: {type: string}, example: inv_2026_08}
    project_id: {name: project_id, in: path, required: true, schema: {type: string}, example: prj_pagamentos}
    environment_id: {name: environment_id, in: path, required: true, schema: {type: string}, example: env_pagamentos_prod}
    service_id: {name: service_id, in: path, required: true, schema: {type: string}, example: svc_pagamentos_api}
    name: {name: name, in: path, required: true, schema: {type: string, pattern: '^[A-Z_][A-Z0-9_]*$'}, example: LOG_LEVEL}
    repository_id: {name: repository_id, in: path, required: true, schema: {type: string}, example: repo_pagamentos}
    build_id: {name: build_id, in: path, required: true, schema: {type: string}, example: bld_0143}
    deployment_id: {name: deployment_id, in: path, required: true, schema: {type: string}, example: dep_0143}
    domain_id: {name: domain_id, in: path, required: true, schema: {type: string}, example: dom_loja}
    certificate_id: {name: certificate_id, in: path, required: true, schema: {type: string}, example: crt_loja}
    gateway_id: {name: gateway_id, in: path, required: true, schema: {type: string}, example: gtw_principal}
    route_id: {name: route_id, in: path, required: true, schema: {type: string}, example: rte_loja}
    entry_id: {name: entry_id, in: path, required: true, schema: {type: string}, example: pen_escritorio}
    network_id: {name: network_id, in: path, required: true, schema: {type: string}, example: net_producao}
    grant_id: {name: grant_id, in: path, required: true, schema: {type: string}, example: ngr_loja_pagamentos}
    user_id: {name: user_id, in: path, required: true, schema: {type: string}, example: usr_rafael_lima}
    team_id: {name: team_id, in: path, required: true, schema: {type: string}, example: team_plataforma}
    access_id: {name: access_id, in: path, required: true, schema: {type: string}, example: acc_rafael_lima_pagamentos}
    event_id: {name: event_id, in: path, required: true, schema: {type: string}, example: aud_0002}
    job_id: {name: job_id, in: path, required: true, schema: {type: string}, example: job_conciliacao}
    run_id: {name: run_id, in: path, required: true, schema: {type: string}, example: run_0311}
    volume_id: {name: volume_id, in: path, required: true, schema: {type: string}, example: vol_relatorios}
    alert_id: {name: alert_id, in: path, required: true, schema: {type: string}, example: alr_erros}
    incident_id: {name: incident_id, in: path, required: true, schema: {type: string}, example: inc_0007}
    webhook_id: {name: webhook_id, in: path, required: true, schema: {type: string}, example: whk_deploys}
    cursor: {name: cursor, in: query, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
    search: {name: search, in: query, schema: {type: string}, description: Part of the name}
    tail: {name: tail, in: query, schema: {type: integer, minimum: 1}, description: Only the last N lines}
    by_project: {name: project_id, in: query, schema: {type: string}}
    by_environment: {name: environment_id, in: query, schema: {type: string}}
    by_service: {name: service_id, in: query, schema: {type: string}}
    by_user: {name: user_id, in: query, schema: {type: string}}
    idempotency_key: {name: Idempotency-Key, in: header, schema: {type: string, maxLength: 255}, description: A repeat with the same key gets the first answer and changes nothing.}

  schemas:
    Cursor: {type: [string, 'null'], description: Null on the last page.}
    Problem:
      type: object
      description: An RFC 9457 problem.
      required: [title, status, detail, request_id]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        request_id: {type: string}
    Organization:
      type: object
      required: [id, name, billing_email, default_region, created_at]
      properties:
        id: {type: string, pattern: '^org_'}
        name: {type: string, minLength: 1}
        billing_email: {type: string, format: email}
        default_region: {type: string, enum: [br-sao, br-for], default: br-sao}
        created_at: {type: string, format: date-time}
    Quota:
      type: object
      required: [name, limit, scope]
      properties:
        name: {type: string}
        limit: {type: integer}
        scope: {type: string, enum: [organization, project, service]}
    Region:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
    Plan:
      type: object
      required: [id, vcpus, memory_mb, monthly_cents]
      properties:
        id: {type: string}
        vcpus: {type: number}
        memory_mb: {type: integer}
        monthly_cents: {type: integer, description: 'Per replica, in BRL cents.'}
    Runtime:
      type: object
      required: [id, versions]
      properties:
        id: {type: string}
        versions: {type: array, items: {type: string}}
    Usage:
      type: object
      description: The month so far.
      required: [vcpu_hours, memory_gb_hours, egress_gb, cost_cents]
      properties:
        vcpu_hours: {type: number, default: 0}
        memory_gb_hours: {type: number, default: 0}
        egress_gb: {type: number, default: 0}
        cost_cents: {type: integer, default: 0, description: In BRL cents.}
    Invoice:
      type: object
      required: [id, month, status, total_cents, created_at]
      properties:
        id: {type: string, pattern: '^inv_'}
        month: {type: string}
        status: {type: string, enum: [open, paid, overdue]}
        total_cents: {type: integer, description: In BRL cents.}
        created_at: {type: string, format: date-time}
    Budget:
      type: object
      required: [monthly_cents, warn_at_percent]
      properties:
        monthly_cents: {type: integer, minimum: 0, default: 0, description: In BRL cents; 0 is no budget.}
        warn_at_percent: {type: integer, minimum: 1, maximum: 100, default: 80}
    Project:
      type: object
      x-zero-unique: [name]
      required: [id, name, region, exposure, created_at]
      properties:
        id: {type: string, pattern: '^prj_'}
        name: {type: string, minLength: 1, maxLength: 63}
        description: {type: string, maxLength: 280}
        region: {type: string, enum: [br-sao, br-for], default: br-sao}
        exposure: {type: string, enum: [private, shared, public], default: private, description: 'private: only projects with a grant reach it. shared: every project in the same network does. public: projects with a grant, and the internet.'}
        created_at: {type: string, format: date-time}
    Environment:
      type: object
      x-zero-unique: [project_id, name]
      required: [id, project_id, name, kind, auto_deploy, created_at]
      properties:
        id: {type: string, pattern: '^env_'}
        project_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        kind: {type: string, enum: [production, staging, preview], default: preview}
        auto_deploy: {type: boolean, default: false, description: Deploy on every push.}
        network_id: {type: string}
        created_at: {type: string, format: date-time}
    Variable:
      type: object
      required: [name, value]
      properties:
        name: {type: string}
        value: {type: string}
    Service:
      type: object
      x-zero-unique: [environment_id, name]
      required: [id, project_id, environment_id, name, kind, repository_id, branch, runtime, port, plan, replicas, status, created_at]
      properties:
        id: {type: string, pattern: '^svc_'}
        project_id: {type: string}
        environment_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        kind: {type: string, enum: [web, worker], default: web}
        repository_id: {type: string}
        branch: {type: string, default: main}
        runtime: {type: string, enum: [go, node, python, java, docker], default: docker}
        port: {type: integer, minimum: 1, maximum: 65535, default: 8080}
        plan: {type: string, enum: [nano, small, medium, large], default: small}
        replicas: {type: integer, minimum: 1, maximum: 20, default: 1}
        status: {type: string, enum: [new, running, degraded, stopped], default: new}
        internal_name: {type: string, minLength: 1, maxLength: 63, description: Its host name inside the network.}
        live_deployment_id: {type: string}
        created_at: {type: string, format: date-time}
    Instance:
      type: object
      required: [id, deployment_id, status]
      properties:
        id: {type: string}
        deployment_id: {type: string}
        status: {type: string, enum: [ready, unhealthy]}
    Autoscaling:
      type: object
      required: [enabled, min_replicas, max_replicas, target_cpu_percent]
      properties:
        enabled: {type: boolean, default: false}
        min_replicas: {type: integer, minimum: 1, maximum: 20, default: 1}
        max_replicas: {type: integer, minimum: 1, maximum: 20, default: 3}
        target_cpu_percent: {type: integer, minimum: 10, maximum: 95, default: 70}
    HealthCheck:
      type: object
      required: [path, interval_seconds, failure_threshold]
      properties:
        path: {type: string, default: '/healthz'}
        interval_seconds: {type: integer, minimum: 5, maximum: 300, default: 10}
        failure_threshold: {type: integer, minimum: 1, maximum: 10, default: 3}
    Event:
      type: object
      required: [id, message, created_at]
      properties:
        id: {type: string, pattern: '^evt_'}
        message: {type: string}
        created_at: {type: string, format: date-time}
    Series:
      type: object
      required: [metric, points]
      properties:
        metric: {type: string, enum: [cpu_percent, memory_percent, requests_per_second, error_percent, latency_p95_ms]}
        points: {type: array, items: {type: object, required: [time, value], properties: {time: {type: string, format: date-time}, value: {type: number}}}}
    LogDrain:
      type: object
      x-zero-unique: [name]
      required: [id, name, project_id, url, format, created_at]
      properties:
        id: {type: string, pattern: '^drn_'}
        name: {type: string, minLength: 1, maxLength: 63}
        project_id: {type: string}
        url: {type: string, format: uri}
        format: {type: string, enum: [json, syslog], default: json}
        created_at: {type: string, format: date-time}
    Repository:
      type: object
      required: [id, name, url, created_at]
      properties:
        id: {type: string, pattern: '^repo_'}
        name: {type: string}
        url: {type: string, format: uri}
        created_at: {type: string, format: date-time}
    Branch:
      type: object
      required: [name, commit, message]
      properties:
        name: {type: string}
        commit: {type: string}
        message: {type: string}
    Build:
      type: object
      required: [id, project_id, service_id, commit, status, created_at]
      properties:
        id: {type: string, pattern: '^bld_'}
        project_id: {type: string}
        service_id: {type: string}
        commit: {type: string}
        status: {type: string, enum: [queued, running, succeeded, failed], default: queued}
        finished_at: {type: string, format: date-time}
        created_at: {type: string, format: date-time}
    Deployment:
      type: object
      required: [id, project_id, service_id, commit, status, trigger, author_id, created_at]
      properties:
        id: {type: string, pattern: '^dep_'}
        project_id: {type: string}
        service_id: {type: string}
        commit: {type: string}
        message: {type: string, maxLength: 280}
        status: {type: string, enum: [queued, building, deploying, live, superseded, failed, cancelled], default: queued}
        trigger: {type: string, enum: [push, api, promotion, rollback], default: api}
        source_deployment_id: {type: string, description: The deployment that was promoted or rolled back to.}
        author_id: {type: string}
        finished_at: {type: string, format: date-time}
        created_at: {type: string, format: date-time}
    Domain:
      type: object
      x-zero-unique: [name]
      required: [id, project_id, service_id, name, force_https, cname_target, status, created_at]
      properties:
        id: {type: string, pattern: '^dom_'}
        project_id: {type: string}
        service_id: {type: string}
        name: {type: string, format: hostname}
        force_https: {type: boolean, default: true}
        cname_target: {type: string, default: edge.zero.example.com}
        status: {type: string, enum: [pending, verified], default: pending}
        created_at: {type: string, format: date-time}
    Certificate:
      type: object
      required: [id, domain_id, issuer, status, expires_at, created_at]
      properties:
        id: {type: string, pattern: '^crt_'}
        domain_id: {type: string}
        issuer: {type: string}
        status: {type: string, enum: [valid, expiring, expired]}
        expires_at: {type: string, format: date-time}
        created_at: {type: string, format: date-time}
    Gateway:
      type: object
      required: [id, name, region, timeout_seconds, min_tls, created_at]
      properties:
        id: {type: string, pattern: '^gtw_'}
        name: {type: string}
        region: {type: string, enum: [br-sao, br-for], default: br-sao}
        timeout_seconds: {type: integer, minimum: 1, maximum: 300, default: 30}
        min_tls: {type: string, enum: ['1.2', '1.3'], default: '1.2'}
        created_at: {type: string, format: date-time}
    Route:
      type: object
      x-zero-unique: [domain_id, path_prefix]
      required: [id, domain_id, service_id, path_prefix, requests_per_minute, created_at]
      properties:
        id: {type: string, pattern: '^rte_'}
        domain_id: {type: string}
        service_id: {type: string}
        path_prefix: {type: string, pattern: '^/'}
        requests_per_minute: {type: integer, minimum: 0, default: 0, description: Per client; 0 is no limit.}
        created_at: {type: string, format: date-time}
    PrivateEntry:
      type: object
      description: Lets addresses outside Zero reach a service without the internet.
      x-zero-unique: [name]
      required: [id, name, project_id, service_id, source_cidr, port, created_at]
      properties:
        id: {type: string, pattern: '^pen_'}
        name: {type: string, minLength: 1, maxLength: 63}
        project_id: {type: string}
        service_id: {type: string}
        source_cidr: {type: string}
        port: {type: integer, minimum: 1, maximum: 65535}
        created_at: {type: string, format: date-time}
    Network:
      type: object
      x-zero-unique: [name]
      required: [id, name, region, cidr, created_at]
      properties:
        id: {type: string, pattern: '^net_'}
        name: {type: string, minLength: 1, maxLength: 63}
        region: {type: string, enum: [br-sao, br-for], default: br-sao}
        cidr: {type: string}
        created_at: {type: string, format: date-time}
    NetworkGrant:
      type: object
      description: Lets one project open connections to another. It works one way, while both have an environment in the network.
      x-zero-unique: [from_project_id, to_project_id, port]
      required: [id, network_id, from_project_id, to_project_id, port, created_at]
      properties:
        id: {type: string, pattern: '^ngr_'}
        network_id: {type: string}
        from_project_id: {type: string}
        to_project_id: {type: string}
        port: {type: integer, minimum: 1, maximum: 65535}
        created_at: {type: string, format: date-time}
    EnvironmentNetwork:
      type: object
      required: [environment_id, network]
      properties:
        environment_id: {type: string}
        network: {anyOf: [{$ref: '#/components/schemas/Network'}, {type: 'null'}]}
    Peer:
      type: object
      required: [name, via]
      properties:
        name: {type: string}
        via: {type: string, enum: [grant, exposure, private_entry]}
        project_id: {type: string}
        network_id: {type: string}
        grant_id: {type: string}
        entry_id: {type: string}
        port: {type: integer, description: Absent means every port.}
    NetworkAccess:
      type: object
      required: [project_id, exposure, network_ids, reached_by, reaches, internal_addresses]
      properties:
        project_id: {type: string}
        exposure: {type: string, enum: [private, shared, public]}
        network_ids: {type: array, items: {type: string}}
        reached_by: {type: array, items: {$ref: '#/components/schemas/Peer'}}
        reaches: {type: array, items: {$ref: '#/components/schemas/Peer'}}
        internal_addresses: {type: array, items: {type: object, required: [service_id, network_id, address], properties: {service_id: {type: string}, network_id: {type: string}, address: {type: string}}}}
    User:
      type: object
      required: [id, name, email, role, created_at]
      properties:
        id: {type: string, pattern: '^usr_'}
        name: {type: string}
        email: {type: string, format: email}
        role: {type: string, enum: [admin, developer, viewer]}
        created_at: {type: string, format: date-time}
    Role:
      type: object
      required: [id, description]
      properties:
        id: {type: string}
        description: {type: string}
    Access:
      type: object
      x-zero-unique: [user_id, project_id]
      required: [id, user_id, project_id, role, created_at]
      properties:
        id: {type: string, pattern: '^acc_'}
        user_id: {type: string}
        project_id: {type: string}
        role: {type: string, enum: [admin, developer, viewer]}
        created_at: {type: string, format: date-time}
    Team:
      type: object
      x-zero-unique: [name]
      required: [id, name, created_at]
      properties:
        id: {type: string, pattern: '^team_'}
        name: {type: string, minLength: 1, maxLength: 63}
        description: {type: string, maxLength: 280}
        created_at: {type: string, format: date-time}
    Member:
      type: object
      x-zero-unique: [user_id]
      required: [id, team_id, user_id, created_at]
      properties:
        id: {type: string, pattern: '^mbr_'}
        team_id: {type: string}
        user_id: {type: string}
        created_at: {type: string, format: date-time}
    Invitation:
      type: object
      x-zero-unique: [email]
      required: [id, email, role, status, created_at]
      properties:
        id: {type: string, pattern: '^ivt_'}
        email: {type: string, format: email}
        role: {type: string, enum: [admin, developer, viewer], default: developer}
        status: {type: string, enum: [pending, accepted, expired], default: pending}
        created_at: {type: string, format: date-time}
    AuditEvent:
      type: object
      required: [id, action, resource, author_id, author_email, request_id, created_at]
      properties:
        id: {type: string, pattern: '^aud_'}
        action: {type: string, description: The operationId.}
        resource: {type: string}
        author_id: {type: string}
        author_email: {type: string, format: email}
        request_id: {type: string}
        created_at: {type: string, format: date-time}
    Job:
      type: object
      x-zero-unique: [service_id, name]
      required: [id, project_id, service_id, name, command, enabled, created_at]
      properties:
        id: {type: string, pattern: '^job_'}
        project_id: {type: string}
        service_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        command: {type: string, description: Runs in the service's live image.}
        schedule: {type: string, description: 'A cron expression, in UTC.'}
        enabled: {type: boolean, default: true}
        variables: {type: array, items: {$ref: '#/components/schemas/Variable'}}
        created_at: {type: string, format: date-time}
    JobRun:
      type: object
      required: [id, job_id, status, created_at]
      properties:
        id: {type: string, pattern: '^run_'}
        job_id: {type: string}
        status: {type: string, enum: [queued, running, succeeded, failed], default: queued}
        finished_at: {type: string, format: date-time}
        created_at: {type: string, format: date-time}
    Volume:
      type: object
      x-zero-unique: [service_id, name]
      required: [id, project_id, service_id, name, mount_path, size_gb, daily_snapshots, created_at]
      properties:
        id: {type: string, pattern: '^vol_'}
        project_id: {type: string}
        service_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        mount_path: {type: string, pattern: '^/'}
        size_gb: {type: integer, minimum: 1, maximum: 1000}
        daily_snapshots: {type: boolean, default: true}
        created_at: {type: string, format: date-time}
    Snapshot:
      type: object
      x-zero-unique: [name]
      required: [id, volume_id, name, created_at]
      properties:
        id: {type: string, pattern: '^snp_'}
        volume_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        created_at: {type: string, format: date-time}
    Alert:
      type: object
      x-zero-unique: [service_id, name]
      required: [id, project_id, service_id, name, metric, threshold, channel_id, enabled, created_at]
      properties:
        id: {type: string, pattern: '^alr_'}
        project_id: {type: string}
        service_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 63}
        metric: {type: string, enum: [cpu_percent, memory_percent, requests_per_second, error_percent, latency_p95_ms]}
        threshold: {type: number, description: Fires above this value.}
        channel_id: {type: string}
        enabled: {type: boolean, default: true}
        created_at: {type: string, format: date-time}
    Incident:
      type: object
      required: [id, service_id, alert_id, status, created_at]
      properties:
        id: {type: string, pattern: '^inc_'}
        service_id: {type: string}
        alert_id: {type: string}
        status: {type: string, enum: [open, acknowledged, resolved]}
        note: {type: string, maxLength: 280}
        created_at: {type: string, format: date-time}
    Channel:
      type: object
      required: [id, name, kind, created_at]
      properties:
        id: {type: string, pattern: '^chn_'}
        name: {type: string}
        kind: {type: string, enum: [email, chat, pager]}
        created_at: {type: string, format: date-time}
    Webhook:
      type: object
      x-zero-unique: [name]
      required: [id, name, url, events, enabled, created_at]
      properties:
        id: {type: string, pattern: '^whk_'}
        name: {type: string, minLength: 1, maxLength: 63}
        url: {type: string, format: uri}
        events: {type: array, items: {type: string, enum: [deployment.live, deployment.failed, incident.opened, job.failed]}}
        enabled: {type: boolean, default: true}
        created_at: {type: string, format: date-time}
    Delivery:
      type: object
      required: [id, event, response_status, created_at]
      properties:
        id: {type: string, pattern: '^dlv_'}
        event: {type: string}
        response_status: {type: integer}
        created_at: {type: string, format: date-time}

  responses:
    Problem:
      description: The request failed.
      headers: {X-Request-Id: {$ref: '#/components/headers/RequestId'}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Done:
      description: Done.
    Log:
      description: Log lines, oldest first.
      content: {text/plain: {schema: {type: string}}}
    Organization:
      description: The organization.
      content: {application/json: {schema: {$ref: '#/components/schemas/Organization'}}}
    QuotaPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Quota'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    RegionPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Region'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    PlanPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Plan'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    RuntimePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Runtime'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Usage:
      description: The usage.
      content: {application/json: {schema: {$ref: '#/components/schemas/Usage'}}}
    InvoicePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Invoice'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Invoice:
      description: The invoice.
      content: {application/json: {schema: {$ref: '#/components/schemas/Invoice'}}}
    Budget:
      description: The budget.
      content: {application/json: {schema: {$ref: '#/components/schemas/Budget'}}}
    ProjectPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Project'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Project:
      description: The project.
      content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}
    EnvironmentPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Environment'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Environment:
      description: The environment.
      content: {application/json: {schema: {$ref: '#/components/schemas/Environment'}}}
    ServicePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Service'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Service:
      description: The service.
      content: {application/json: {schema: {$ref: '#/components/schemas/Service'}}}
    InstancePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Instance'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Autoscaling:
      description: The autoscaling.
      content: {application/json: {schema: {$ref: '#/components/schemas/Autoscaling'}}}
    HealthCheck:
      description: The health check.
      content: {application/json: {schema: {$ref: '#/components/schemas/HealthCheck'}}}
    VariablePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Variable'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Variable:
      description: The variable.
      content: {application/json: {schema: {$ref: '#/components/schemas/Variable'}}}
    RepositoryPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Repository'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    BranchPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Branch'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    BuildPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Build'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    BuildStarted:
      description: The build has started; follow it at Location.
      headers: {Location: {$ref: '#/components/headers/Location'}}
      content: {application/json: {schema: {$ref: '#/components/schemas/Build'}}}
    Build:
      description: The build.
      content: {application/json: {schema: {$ref: '#/components/schemas/Build'}}}
    DeploymentPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Deployment'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    DeploymentStarted:
      description: The deployment has started; follow it at Location.
      headers: {Location: {$ref: '#/components/headers/Location'}}
      content: {application/json: {schema: {$ref: '#/components/schemas/Deployment'}}}
    Deployment:
      description: The deployment.
      content: {application/json: {schema: {$ref: '#/components/schemas/Deployment'}}}
    Series:
      description: The series.
      content: {application/json: {schema: {$ref: '#/components/schemas/Series'}}}
    EventPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Event'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    LogDrainPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/LogDrain'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    LogDrain:
      description: The log drain.
      content: {application/json: {schema: {$ref: '#/components/schemas/LogDrain'}}}
    AlertPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Alert'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Alert:
      description: The alert.
      content: {application/json: {schema: {$ref: '#/components/schemas/Alert'}}}
    ChannelPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Channel'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    IncidentPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Incident'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Incident:
      description: The incident.
      content: {application/json: {schema: {$ref: '#/components/schemas/Incident'}}}
    DomainPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Domain'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Domain:
      description: The domain.
      content: {application/json: {schema: {$ref: '#/components/schemas/Domain'}}}
    CertificatePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Certificate'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Certificate:
      description: The certificate.
      content: {application/json: {schema: {$ref: '#/components/schemas/Certificate'}}}
    GatewayPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Gateway'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Gateway:
      description: The gateway.
      content: {application/json: {schema: {$ref: '#/components/schemas/Gateway'}}}
    RoutePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Route'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Route:
      description: The route.
      content: {application/json: {schema: {$ref: '#/components/schemas/Route'}}}
    PrivateEntryPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/PrivateEntry'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    PrivateEntry:
      description: The private entry.
      content: {application/json: {schema: {$ref: '#/components/schemas/PrivateEntry'}}}
    NetworkPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Network'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Network:
      description: The network.
      content: {application/json: {schema: {$ref: '#/components/schemas/Network'}}}
    NetworkGrantPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/NetworkGrant'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    NetworkGrant:
      description: The network grant.
      content: {application/json: {schema: {$ref: '#/components/schemas/NetworkGrant'}}}
    EnvironmentNetwork:
      description: The environment network.
      content: {application/json: {schema: {$ref: '#/components/schemas/EnvironmentNetwork'}}}
    NetworkAccess:
      description: The network access.
      content: {application/json: {schema: {$ref: '#/components/schemas/NetworkAccess'}}}
    User:
      description: The user.
      content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}
    UserPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/User'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    RolePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Role'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    AccessPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Access'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Access:
      description: The access.
      content: {application/json: {schema: {$ref: '#/components/schemas/Access'}}}
    TeamPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Team'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Team:
      description: The team.
      content: {application/json: {schema: {$ref: '#/components/schemas/Team'}}}
    MemberPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Member'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Member:
      description: The member.
      content: {application/json: {schema: {$ref: '#/components/schemas/Member'}}}
    InvitationPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Invitation'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Invitation:
      description: The invitation.
      content: {application/json: {schema: {$ref: '#/components/schemas/Invitation'}}}
    AuditEventPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/AuditEvent'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    AuditEvent:
      description: The audit event.
      content: {application/json: {schema: {$ref: '#/components/schemas/AuditEvent'}}}
    JobPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Job'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Job:
      description: The job.
      content: {application/json: {schema: {$ref: '#/components/schemas/Job'}}}
    JobRunPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/JobRun'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    JobRunStarted:
      description: The job run has started; follow it at Location.
      headers: {Location: {$ref: '#/components/headers/Location'}}
      content: {application/json: {schema: {$ref: '#/components/schemas/JobRun'}}}
    JobRun:
      description: The job run.
      content: {application/json: {schema: {$ref: '#/components/schemas/JobRun'}}}
    VolumePage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Volume'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Volume:
      description: The volume.
      content: {application/json: {schema: {$ref: '#/components/schemas/Volume'}}}
    SnapshotPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Snapshot'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Snapshot:
      description: The snapshot.
      content: {application/json: {schema: {$ref: '#/components/schemas/Snapshot'}}}
    WebhookPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Webhook'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}
    Webhook:
      description: The webhook.
      content: {application/json: {schema: {$ref: '#/components/schemas/Webhook'}}}
    DeliveryPage:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [items, next_cursor]
            properties: {items: {type: array, items: {$ref: '#/components/schemas/Delivery'}}, next_cursor: {$ref: '#/components/schemas/Cursor'}}

paths:
  /v1/orgs/{org_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: organization.get
      summary: Get the organisation
      tags: [organization]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Organization'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: organization.update
      summary: Change the organisation's settings
      tags: [organization]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {billing_email: contas@example.com}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1}
                billing_email: {type: string, format: email}
                default_region: {type: string, enum: [br-sao, br-for]}
      responses: {'200': {$ref: '#/components/responses/Organization'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/quotas:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: quotas.list
      summary: List the organisation's limits
      tags: [organization]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/QuotaPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/regions:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: regions.list
      summary: List the regions
      tags: [organization]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/RegionPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/plans:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: plans.list
      summary: List service sizes and prices
      tags: [organization]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/PlanPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/runtimes:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: runtimes.list
      summary: List the languages that Zero builds
      tags: [organization]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/RuntimePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/usage:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: usage.get
      summary: Get this month's usage and cost
      tags: [billing]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Usage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/projects/{project_id}/usage:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/project_id'}]
    get:
      operationId: projects.usage
      summary: Get a project's usage and cost this month
      tags: [billing]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Usage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/invoices:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: invoices.list
      summary: List invoices
      tags: [billing]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/InvoicePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/invoices/{invoice_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/invoice_id'}]
    get:
      operationId: invoices.get
      summary: Get an invoice
      tags: [billing]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Invoice'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/budget:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: budget.get
      summary: Get the monthly budget
      tags: [billing]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Budget'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: budget.update
      summary: Change the monthly budget
      tags: [billing]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {monthly_cents: 450000}
            schema:
              type: object
              additionalProperties: false
              properties:
                monthly_cents: {type: integer, minimum: 0, description: In BRL cents; 0 is no budget.}
                warn_at_percent: {type: integer, minimum: 1, maximum: 100}
      responses: {'200': {$ref: '#/components/responses/Budget'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/projects:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: projects.list
      summary: List projects
      tags: [projects]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/ProjectPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: projects.create
      summary: Create a project
      tags: [projects]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: fidelidade, description: Loyalty points}
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                description: {type: string, maxLength: 280}
                region: {type: string, enum: [br-sao, br-for], default: br-sao}
      responses: {'201': {$ref: '#/components/responses/Project'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/projects/{project_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/project_id'}]
    get:
      operationId: projects.get
      summary: Get a project
      tags: [projects]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Project'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: projects.update
      summary: Change a project
      tags: [projects]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {description: Pix and card payments}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                description: {type: string, maxLength: 280}
                exposure: {type: string, enum: [private, shared, public], description: 'private: only projects with a grant reach it. shared: every project in the same network does. public: projects with a grant, and the internet.'}
      responses: {'200': {$ref: '#/components/responses/Project'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: projects.delete
      summary: Delete a project, with its environments and services
      tags: [projects]
      x-zero-permission: destructive
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/environments:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: environments.list
      summary: List environments
      tags: [projects]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/EnvironmentPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: environments.create
      summary: Create an environment
      tags: [projects]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {project_id: prj_pagamentos, name: homologacao, kind: staging}
            schema:
              type: object
              additionalProperties: false
              required: [project_id, name]
              properties:
                project_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                kind: {type: string, enum: [production, staging, preview], default: preview}
                auto_deploy: {type: boolean, default: false, description: Deploy on every push.}
                network_id: {type: string}
      responses: {'201': {$ref: '#/components/responses/Environment'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/environments/{environment_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/environment_id'}]
    get:
      operationId: environments.get
      summary: Get an environment
      tags: [projects]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Environment'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: environments.update
      summary: Change an environment
      tags: [projects]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {auto_deploy: false}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                kind: {type: string, enum: [production, staging, preview]}
                auto_deploy: {type: boolean, description: Deploy on every push.}
      responses: {'200': {$ref: '#/components/responses/Environment'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: environments.delete
      summary: Delete an environment, with its services
      tags: [projects]
      x-zero-permission: destructive
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: services.list
      summary: List services
      tags: [services]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/by_environment'
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/ServicePage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: services.create
      summary: Create a service; it runs after its first deployment
      tags: [services]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {environment_id: env_pagamentos_prod, name: estornos, repository_id: repo_pagamentos, kind: worker}
            schema:
              type: object
              additionalProperties: false
              required: [environment_id, name, repository_id]
              properties:
                environment_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                repository_id: {type: string}
                kind: {type: string, enum: [web, worker], default: web}
                branch: {type: string, default: main}
                runtime: {type: string, enum: [go, node, python, java, docker], default: docker}
                port: {type: integer, minimum: 1, maximum: 65535, default: 8080}
                plan: {type: string, enum: [nano, small, medium, large], default: small}
                replicas: {type: integer, minimum: 1, maximum: 20, default: 1}
      responses: {'201': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.get
      summary: Get a service
      tags: [services]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: services.update
      summary: Change how a service is built and run
      tags: [services]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {branch: main}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                branch: {type: string}
                runtime: {type: string, enum: [go, node, python, java, docker]}
                port: {type: integer, minimum: 1, maximum: 65535}
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: services.delete
      summary: Delete a service, with its deployments, jobs and volumes
      tags: [services]
      x-zero-permission: destructive
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/scale:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    post:
      operationId: services.scale
      summary: Set a service's replicas and size
      tags: [services]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {replicas: 4}
            schema:
              type: object
              additionalProperties: false
              required: [replicas]
              properties:
                replicas: {type: integer, minimum: 1, maximum: 20}
                plan: {type: string, enum: [nano, small, medium, large]}
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/restart:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    post:
      operationId: services.restart
      summary: Restart a service's instances, one at a time
      tags: [services]
      x-zero-permission: mutate
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/stop:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    post:
      operationId: services.stop
      summary: Stop a service, keeping its data and settings
      tags: [services]
      x-zero-permission: mutate
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/start:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    post:
      operationId: services.start
      summary: Start a stopped service
      tags: [services]
      x-zero-permission: mutate
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/instances:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.instances.list
      summary: List a service's running instances
      tags: [services]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/InstancePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/autoscaling:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.autoscaling.get
      summary: Get a service's autoscaling rule
      tags: [services]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Autoscaling'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: services.autoscaling.update
      summary: Change a service's autoscaling rule
      tags: [services]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {enabled: true, max_replicas: 6}
            schema:
              type: object
              additionalProperties: false
              properties:
                enabled: {type: boolean}
                min_replicas: {type: integer, minimum: 1, maximum: 20}
                max_replicas: {type: integer, minimum: 1, maximum: 20}
                target_cpu_percent: {type: integer, minimum: 10, maximum: 95}
      responses: {'200': {$ref: '#/components/responses/Autoscaling'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/health-check:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.health_check.get
      summary: Get a service's health check
      tags: [services]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/HealthCheck'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: services.health_check.update
      summary: Change a service's health check
      tags: [services]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {interval_seconds: 15}
            schema:
              type: object
              additionalProperties: false
              properties:
                path: {type: string}
                interval_seconds: {type: integer, minimum: 5, maximum: 300}
                failure_threshold: {type: integer, minimum: 1, maximum: 10}
      responses: {'200': {$ref: '#/components/responses/HealthCheck'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/environments/{environment_id}/variables:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/environment_id'}]
    get:
      operationId: environments.variables.list
      summary: List the variables that an environment's services share
      tags: [variables]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/VariablePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/environments/{environment_id}/variables/{name}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/environment_id'
      - $ref: '#/components/parameters/name'
    get:
      operationId: environments.variables.get
      summary: Get a shared variable
      tags: [variables]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Variable'}, default: {$ref: '#/components/responses/Problem'}}
    put:
      operationId: environments.variables.set
      summary: Set one shared variable, from the next deployment on
      tags: [variables]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {value: warn}
            schema:
              type: object
              additionalProperties: false
              required: [value]
              properties:
                value: {type: string}
      responses: {'200': {$ref: '#/components/responses/Variable'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/variables:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.variables.list
      summary: List a service's variables
      tags: [variables]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/VariablePage'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: services.variables.update
      summary: Set several of a service's variables; the others stay
      tags: [variables]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {variables: {PIX_TIMEOUT: '20s', WORKERS: '8'}}
            schema:
              type: object
              additionalProperties: false
              required: [variables]
              properties:
                variables: {type: object, additionalProperties: {type: string}, description: Values by name.}
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/variables/{name}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/service_id'
      - $ref: '#/components/parameters/name'
    get:
      operationId: services.variables.get
      summary: Get a service's variable
      tags: [variables]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Variable'}, default: {$ref: '#/components/responses/Problem'}}
    put:
      operationId: services.variables.set
      summary: Set one of a service's variables, from the next deployment on
      tags: [variables]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {value: debug}
            schema:
              type: object
              additionalProperties: false
              required: [value]
              properties:
                value: {type: string}
      responses: {'200': {$ref: '#/components/responses/Variable'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: services.variables.delete
      summary: Delete a service's variable
      tags: [variables]
      x-zero-permission: destructive
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/repositories:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: repositories.list
      summary: List connected Git repositories
      tags: [deployments]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/RepositoryPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/repositories/{repository_id}/branches:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/repository_id'}]
    get:
      operationId: repositories.branches.list
      summary: List branches and their latest commits
      tags: [deployments]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/BranchPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/builds:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: builds.list
      summary: List builds, newest first
      tags: [deployments]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_service'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/BuildPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: builds.create
      summary: Build a commit without deploying it
      tags: [deployments]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_pagamentos_api}
            schema:
              type: object
              additionalProperties: false
              required: [service_id]
              properties:
                service_id: {type: string}
                commit: {type: string, pattern: '^[0-9a-f]{7,40}$', description: Defaults to the head of the service's branch.}
      responses: {'202': {$ref: '#/components/responses/BuildStarted'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/builds/{build_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/build_id'}]
    get:
      operationId: builds.get
      summary: Get a build
      tags: [deployments]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Build'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/builds/{build_id}/logs:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/build_id'}]
    get:
      operationId: builds.logs
      summary: Read a build's log
      tags: [deployments]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/tail'}]
      responses: {'200': {$ref: '#/components/responses/Log'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: deployments.list
      summary: List deployments, newest first
      tags: [deployments]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/by_service'
        - {name: status, in: query, schema: {type: string, enum: [queued, building, deploying, live, superseded, failed, cancelled]}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/DeploymentPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: deployments.create
      summary: Build and deploy a service
      tags: [deployments]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_pagamentos_api}
            schema:
              type: object
              additionalProperties: false
              required: [service_id]
              properties:
                service_id: {type: string}
                commit: {type: string, pattern: '^[0-9a-f]{7,40}$', description: Defaults to the head of the service's branch.}
                message: {type: string, maxLength: 280}
      responses: {'202': {$ref: '#/components/responses/DeploymentStarted'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments/{deployment_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/deployment_id'}]
    get:
      operationId: deployments.get
      summary: Get a deployment and its status
      tags: [deployments]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Deployment'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments/{deployment_id}/logs:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/deployment_id'}]
    get:
      operationId: deployments.logs
      summary: Read a deployment's log, which says why it failed
      tags: [deployments]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/tail'}]
      responses: {'200': {$ref: '#/components/responses/Log'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments/{deployment_id}/promote:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - {name: deployment_id, in: path, required: true, schema: {type: string}, example: dep_0141}
    post:
      operationId: deployments.promote
      summary: Deploy this deployment's commit to another service
      tags: [deployments]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_loja_web}
            schema:
              type: object
              additionalProperties: false
              required: [service_id]
              properties:
                service_id: {type: string, description: The service to deploy to.}
      responses: {'202': {$ref: '#/components/responses/DeploymentStarted'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments/{deployment_id}/cancel:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - {name: deployment_id, in: path, required: true, schema: {type: string}, example: dep_0142}
    post:
      operationId: deployments.cancel
      summary: Cancel a deployment that has not finished
      tags: [deployments]
      x-zero-permission: destructive
      responses: {'200': {$ref: '#/components/responses/Deployment'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/deployments/{deployment_id}/rollback:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - {name: deployment_id, in: path, required: true, schema: {type: string}, example: dep_0140}
    post:
      operationId: deployments.rollback
      summary: Roll a service back to this deployment, which must be live or superseded
      tags: [deployments]
      x-zero-permission: destructive
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      responses: {'202': {$ref: '#/components/responses/DeploymentStarted'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/logs:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.logs
      summary: Read a service's recent output
      tags: [observability]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/tail'}]
      responses: {'200': {$ref: '#/components/responses/Log'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/metrics:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.metrics
      summary: Get one of a service's metrics over time
      tags: [observability]
      x-zero-permission: read
      parameters:
        - {name: metric, in: query, schema: {type: string, enum: [cpu_percent, memory_percent, requests_per_second, error_percent, latency_p95_ms]}, required: true, example: error_percent}
        - {name: window, in: query, schema: {type: string, enum: ['1h', '6h', '24h'], default: '1h'}}
      responses: {'200': {$ref: '#/components/responses/Series'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/events:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    get:
      operationId: services.events.list
      summary: List what happened to a service, newest first
      tags: [observability]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/EventPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/log-drains:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: log_drains.list
      summary: List where logs are forwarded
      tags: [observability]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/LogDrainPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: log_drains.create
      summary: Forward a project's logs to a URL
      tags: [observability]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {project_id: prj_loja, name: loja, url: 'https://logs.example.com/loja'}
            schema:
              type: object
              additionalProperties: false
              required: [project_id, name, url]
              properties:
                project_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                url: {type: string, format: uri}
                format: {type: string, enum: [json, syslog], default: json}
      responses: {'201': {$ref: '#/components/responses/LogDrain'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/alerts:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: alerts.list
      summary: List alert rules
      tags: [observability]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_service'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/AlertPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: alerts.create
      summary: Create an alert rule
      tags: [observability]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_pagamentos_api, name: latencia, metric: latency_p95_ms, threshold: 800, channel_id: chn_plantao}
            schema:
              type: object
              additionalProperties: false
              required: [service_id, name, metric, threshold, channel_id]
              properties:
                service_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                metric: {type: string, enum: [cpu_percent, memory_percent, requests_per_second, error_percent, latency_p95_ms]}
                threshold: {type: number, description: Fires above this value.}
                channel_id: {type: string}
      responses: {'201': {$ref: '#/components/responses/Alert'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/alerts/{alert_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/alert_id'}]
    get:
      operationId: alerts.get
      summary: Get an alert rule
      tags: [observability]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Alert'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: alerts.update
      summary: Change or silence an alert rule
      tags: [observability]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {threshold: 2.5}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                threshold: {type: number, description: Fires above this value.}
                channel_id: {type: string}
                enabled: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Alert'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/channels:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: channels.list
      summary: List where alerts can be sent
      tags: [observability]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/ChannelPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/incidents:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: incidents.list
      summary: List the alerts that fired
      tags: [observability]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_service'
        - {name: status, in: query, schema: {type: string, enum: [open, acknowledged, resolved]}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/IncidentPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/incidents/{incident_id}/acknowledge:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/incident_id'}]
    post:
      operationId: incidents.acknowledge
      summary: Say that someone is handling an incident
      tags: [observability]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {note: Looking into it}
            schema:
              type: object
              additionalProperties: false
              properties:
                note: {type: string, maxLength: 280}
      responses: {'200': {$ref: '#/components/responses/Incident'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/domains:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: domains.list
      summary: List custom domains
      tags: [domains]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/DomainPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: domains.create
      summary: Add a custom domain to a service
      tags: [domains]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_loja_web, name: ofertas.example.com}
            schema:
              type: object
              additionalProperties: false
              required: [service_id, name]
              properties:
                service_id: {type: string}
                name: {type: string, format: hostname}
                force_https: {type: boolean, default: true}
      responses: {'201': {$ref: '#/components/responses/Domain'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/domains/{domain_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/domain_id'}]
    get:
      operationId: domains.get
      summary: Get a domain and its DNS target
      tags: [domains]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Domain'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: domains.update
      summary: Change a domain's settings
      tags: [domains]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {force_https: true}
            schema:
              type: object
              additionalProperties: false
              properties:
                force_https: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Domain'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/domains/{domain_id}/verify:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/domain_id'}]
    post:
      operationId: domains.verify
      summary: Check a domain's DNS record
      tags: [domains]
      x-zero-permission: mutate
      responses: {'200': {$ref: '#/components/responses/Domain'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/certificates:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: certificates.list
      summary: List TLS certificates
      tags: [domains]
      x-zero-permission: read
      parameters:
        - {name: status, in: query, schema: {type: string, enum: [valid, expiring, expired]}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/CertificatePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/certificates/{certificate_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/certificate_id'}]
    get:
      operationId: certificates.get
      summary: Get a TLS certificate
      tags: [domains]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Certificate'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/certificates/{certificate_id}/renew:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/certificate_id'}]
    post:
      operationId: certificates.renew
      summary: Renew a TLS certificate now
      tags: [domains]
      x-zero-permission: mutate
      responses: {'200': {$ref: '#/components/responses/Certificate'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: gateways.list
      summary: List gateways
      tags: [gateways]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/GatewayPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways/{gateway_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/gateway_id'}]
    get:
      operationId: gateways.get
      summary: Get a gateway
      tags: [gateways]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Gateway'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: gateways.update
      summary: Change a gateway's settings
      tags: [gateways]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {timeout_seconds: 60}
            schema:
              type: object
              additionalProperties: false
              properties:
                timeout_seconds: {type: integer, minimum: 1, maximum: 300}
                min_tls: {type: string, enum: ['1.2', '1.3']}
      responses: {'200': {$ref: '#/components/responses/Gateway'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways/{gateway_id}/routes:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/gateway_id'}]
    get:
      operationId: gateways.routes.list
      summary: List a gateway's routes
      tags: [gateways]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/RoutePage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: gateways.routes.create
      summary: Route a path of a domain to a service
      tags: [gateways]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {domain_id: dom_loja, service_id: svc_loja_web, path_prefix: '/busca'}
            schema:
              type: object
              additionalProperties: false
              required: [domain_id, service_id, path_prefix]
              properties:
                domain_id: {type: string}
                service_id: {type: string}
                path_prefix: {type: string, pattern: '^/'}
                requests_per_minute: {type: integer, minimum: 0, default: 0, description: Per client; 0 is no limit.}
      responses: {'201': {$ref: '#/components/responses/Route'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways/{gateway_id}/routes/{route_id}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/gateway_id'
      - $ref: '#/components/parameters/route_id'
    get:
      operationId: gateways.routes.get
      summary: Get a route
      tags: [gateways]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Route'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: gateways.routes.update
      summary: Change a route's path or rate limit
      tags: [gateways]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {requests_per_minute: 600}
            schema:
              type: object
              additionalProperties: false
              properties:
                path_prefix: {type: string, pattern: '^/'}
                requests_per_minute: {type: integer, minimum: 0, description: Per client; 0 is no limit.}
      responses: {'200': {$ref: '#/components/responses/Route'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways/{gateway_id}/private-entries:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/gateway_id'}]
    get:
      operationId: gateways.private_entries.list
      summary: List a gateway's private entries
      tags: [gateways]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/PrivateEntryPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: gateways.private_entries.create
      summary: Add a private entry to a gateway
      tags: [gateways]
      x-zero-permission: never
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: deposito, service_id: svc_estoque_api, source_cidr: '198.51.100.0/24', port: 8080}
            schema:
              type: object
              additionalProperties: false
              required: [name, service_id, source_cidr, port]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                service_id: {type: string}
                source_cidr: {type: string}
                port: {type: integer, minimum: 1, maximum: 65535}
      responses: {'201': {$ref: '#/components/responses/PrivateEntry'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/gateways/{gateway_id}/private-entries/{entry_id}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/gateway_id'
      - $ref: '#/components/parameters/entry_id'
    get:
      operationId: gateways.private_entries.get
      summary: Get a private entry
      tags: [gateways]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/PrivateEntry'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: gateways.private_entries.update
      summary: Change a private entry
      tags: [gateways]
      x-zero-permission: never
      requestBody:
        required: true
        content:
          application/json:
            example: {source_cidr: '192.0.2.0/25'}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                source_cidr: {type: string}
                port: {type: integer, minimum: 1, maximum: 65535}
      responses: {'200': {$ref: '#/components/responses/PrivateEntry'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: gateways.private_entries.delete
      summary: Remove a private entry
      tags: [gateways]
      x-zero-permission: never
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/networks:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: networks.list
      summary: List networks
      tags: [networks]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/NetworkPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: networks.create
      summary: Create a network
      tags: [networks]
      x-zero-permission: never
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: dados, cidr: '10.30.0.0/16'}
            schema:
              type: object
              additionalProperties: false
              required: [name, cidr]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                cidr: {type: string}
                region: {type: string, enum: [br-sao, br-for], default: br-sao}
      responses: {'201': {$ref: '#/components/responses/Network'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/networks/{network_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/network_id'}]
    get:
      operationId: networks.get
      summary: Get a network
      tags: [networks]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Network'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: networks.delete
      summary: Delete a network and its grants
      tags: [networks]
      x-zero-permission: never
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/networks/{network_id}/grants:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/network_id'}]
    get:
      operationId: networks.grants.list
      summary: List which project may reach which
      tags: [networks]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/NetworkGrantPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: networks.grants.create
      summary: Let one project reach another
      tags: [networks]
      x-zero-permission: never
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {from_project_id: prj_relatorios, to_project_id: prj_pagamentos, port: 8443}
            schema:
              type: object
              additionalProperties: false
              required: [from_project_id, to_project_id, port]
              properties:
                from_project_id: {type: string}
                to_project_id: {type: string}
                port: {type: integer, minimum: 1, maximum: 65535}
      responses: {'201': {$ref: '#/components/responses/NetworkGrant'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/networks/{network_id}/grants/{grant_id}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/network_id'
      - $ref: '#/components/parameters/grant_id'
    get:
      operationId: networks.grants.get
      summary: Get a network grant
      tags: [networks]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/NetworkGrant'}, default: {$ref: '#/components/responses/Problem'}}
    delete:
      operationId: networks.grants.revoke
      summary: Stop one project from reaching another
      tags: [networks]
      x-zero-permission: never
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/environments/{environment_id}/network:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/environment_id'}]
    get:
      operationId: environments.network.get
      summary: Get the network that an environment is in
      tags: [networks]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/EnvironmentNetwork'}, default: {$ref: '#/components/responses/Problem'}}
    put:
      operationId: environments.network.set
      summary: Put an environment in a network
      tags: [networks]
      x-zero-permission: never
      requestBody:
        required: true
        content:
          application/json:
            example: {network_id: net_producao}
            schema:
              type: object
              additionalProperties: false
              required: [network_id]
              properties:
                network_id: {type: string}
      responses: {'200': {$ref: '#/components/responses/Environment'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/projects/{project_id}/network-access:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/project_id'}]
    get:
      operationId: projects.network_access
      summary: Show who reaches a project, what it reaches and its internal addresses
      tags: [networks]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/NetworkAccess'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/projects/{project_id}/exposure:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/project_id'}]
    put:
      operationId: projects.exposure.set
      summary: Change a project's exposure
      tags: [networks]
      x-zero-permission: never
      requestBody:
        required: true
        content:
          application/json:
            example: {exposure: shared}
            schema:
              type: object
              additionalProperties: false
              required: [exposure]
              properties:
                exposure: {type: string, enum: [private, shared, public], description: 'private: only projects with a grant reach it. shared: every project in the same network does. public: projects with a grant, and the internet.'}
      responses: {'200': {$ref: '#/components/responses/Project'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/services/{service_id}/internal-name:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/service_id'}]
    put:
      operationId: services.internal_name.set
      summary: Give a service an internal name
      tags: [networks]
      x-zero-permission: never
      requestBody:
        required: true
        content:
          application/json:
            example: {internal_name: pix}
            schema:
              type: object
              additionalProperties: false
              required: [internal_name]
              properties:
                internal_name: {type: string, minLength: 1, maxLength: 63, description: Its host name inside the network.}
      responses: {'200': {$ref: '#/components/responses/Service'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/me:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: users.me
      summary: Get the token's owner
      tags: [access]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/User'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/users:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: users.list
      summary: Find the organisation's people
      tags: [access]
      x-zero-permission: read
      parameters:
        - {name: search, in: query, schema: {type: string}, description: Part of a name or e-mail address}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/UserPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/users/{user_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/user_id'}]
    get:
      operationId: users.get
      summary: Get a person
      tags: [access]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/User'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/users/{user_id}/password/reset:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/user_id'}]
    post:
      operationId: users.password.reset
      summary: Reset a person's password
      tags: [access]
      x-zero-permission: never
      requestBody:
        required: true
        content:
          application/json:
            example: {password: uma-frase-bem-comprida}
            schema:
              type: object
              additionalProperties: false
              required: [password]
              properties:
                password: {type: string, format: password, minLength: 12, writeOnly: true}
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/roles:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: roles.list
      summary: List roles and what each allows
      tags: [access]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/RolePage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/access:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: access.list
      summary: List people's access to projects
      tags: [access]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_project'
        - $ref: '#/components/parameters/by_user'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/AccessPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: access.grant
      summary: Give a person access to a project
      tags: [access]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {user_id: usr_rafael_costa, project_id: prj_estoque, role: developer}
            schema:
              type: object
              additionalProperties: false
              required: [user_id, project_id, role]
              properties:
                user_id: {type: string}
                project_id: {type: string}
                role: {type: string, enum: [admin, developer, viewer]}
      responses: {'201': {$ref: '#/components/responses/Access'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/access/{access_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/access_id'}]
    delete:
      operationId: access.revoke
      summary: Revoke a person's access to a project
      tags: [access]
      x-zero-permission: destructive
      responses: {'204': {$ref: '#/components/responses/Done'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/teams:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: teams.list
      summary: List teams
      tags: [access]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/TeamPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: teams.create
      summary: Create a team
      tags: [access]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: dados}
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                description: {type: string, maxLength: 280}
      responses: {'201': {$ref: '#/components/responses/Team'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/teams/{team_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/team_id'}]
    get:
      operationId: teams.get
      summary: Get a team
      tags: [access]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Team'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: teams.update
      summary: Change a team
      tags: [access]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {description: Infrastructure and on-call}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                description: {type: string, maxLength: 280}
      responses: {'200': {$ref: '#/components/responses/Team'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/teams/{team_id}/members:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/team_id'}]
    get:
      operationId: teams.members.list
      summary: List a team's members
      tags: [access]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/MemberPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: teams.members.add
      summary: Add a person to a team
      tags: [access]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {user_id: usr_rafael_costa}
            schema:
              type: object
              additionalProperties: false
              required: [user_id]
              properties:
                user_id: {type: string}
      responses: {'201': {$ref: '#/components/responses/Member'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/invitations:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: invitations.list
      summary: List invitations to the organisation
      tags: [access]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/InvitationPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: invitations.create
      summary: Invite a person to the organisation
      tags: [access]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {email: helena.prado@example.com}
            schema:
              type: object
              additionalProperties: false
              required: [email]
              properties:
                email: {type: string, format: email}
                role: {type: string, enum: [admin, developer, viewer], default: developer}
      responses: {'201': {$ref: '#/components/responses/Invitation'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/audit-events:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: audit.list
      summary: List who changed what, newest first
      tags: [audit]
      x-zero-permission: read
      parameters:
        - {name: author_id, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {type: string}, description: Such as access.grant}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/AuditEventPage'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/audit-events/{event_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/event_id'}]
    get:
      operationId: audit.get
      summary: Get an audit event
      tags: [audit]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/AuditEvent'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/jobs:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: jobs.list
      summary: List jobs
      tags: [jobs]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_service'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/JobPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: jobs.create
      summary: Create a job
      tags: [jobs]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_pagamentos_api, name: repasses, command: './pagamentos repassar', schedule: '0 9 * * 1-5'}
            schema:
              type: object
              additionalProperties: false
              required: [service_id, name, command]
              properties:
                service_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                command: {type: string, description: Runs in the service's live image.}
                schedule: {type: string, description: 'A cron expression, in UTC.'}
      responses: {'201': {$ref: '#/components/responses/Job'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/jobs/{job_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/job_id'}]
    get:
      operationId: jobs.get
      summary: Get a job
      tags: [jobs]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Job'}, default: {$ref: '#/components/responses/Problem'}}
    put:
      operationId: jobs.update
      summary: Change or pause a job
      tags: [jobs]
      x-zero-permission: mutate
      parameters: [{name: If-Match, in: header, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: conciliacao, command: ./pagamentos conciliar, schedule: '30 6 * * *'}
            schema:
              type: object
              additionalProperties: false
              required: [name, command]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                command: {type: string, description: Runs in the service's live image.}
                schedule: {type: string, description: 'A cron expression, in UTC.'}
                enabled: {type: boolean}
                variables:
                  type: array
                  items: {type: object, required: [name, value], properties: {name: {type: string}, value: {type: string}}}
      responses: {'200': {$ref: '#/components/responses/Job'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/jobs/{job_id}/runs:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/job_id'}]
    get:
      operationId: jobs.runs.list
      summary: List a job's runs, newest first
      tags: [jobs]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/JobRunPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: jobs.runs.create
      summary: Run a job now
      tags: [jobs]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      responses: {'202': {$ref: '#/components/responses/JobRunStarted'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/jobs/{job_id}/runs/{run_id}:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/job_id'
      - $ref: '#/components/parameters/run_id'
    get:
      operationId: jobs.runs.get
      summary: Get a run
      tags: [jobs]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/JobRun'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/jobs/{job_id}/runs/{run_id}/logs:
    parameters:
      - $ref: '#/components/parameters/org_id'
      - $ref: '#/components/parameters/job_id'
      - $ref: '#/components/parameters/run_id'
    get:
      operationId: jobs.runs.logs
      summary: Read a run's output
      tags: [jobs]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/tail'}]
      responses: {'200': {$ref: '#/components/responses/Log'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/volumes:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: volumes.list
      summary: List volumes
      tags: [volumes]
      x-zero-permission: read
      parameters:
        - $ref: '#/components/parameters/by_service'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses: {'200': {$ref: '#/components/responses/VolumePage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: volumes.create
      summary: Create a volume for a service
      tags: [volumes]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {service_id: svc_estoque_api, name: notas, mount_path: '/notas', size_gb: 10}
            schema:
              type: object
              additionalProperties: false
              required: [service_id, name, mount_path, size_gb]
              properties:
                service_id: {type: string}
                name: {type: string, minLength: 1, maxLength: 63}
                mount_path: {type: string, pattern: '^/'}
                size_gb: {type: integer, minimum: 1, maximum: 1000}
                daily_snapshots: {type: boolean, default: true}
      responses: {'201': {$ref: '#/components/responses/Volume'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/volumes/{volume_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/volume_id'}]
    get:
      operationId: volumes.get
      summary: Get a volume
      tags: [volumes]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Volume'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: volumes.update
      summary: Grow a volume or change its snapshots
      tags: [volumes]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {size_gb: 80}
            schema:
              type: object
              additionalProperties: false
              properties:
                size_gb: {type: integer, minimum: 1, maximum: 1000}
                daily_snapshots: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Volume'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/volumes/{volume_id}/snapshots:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/volume_id'}]
    get:
      operationId: volumes.snapshots.list
      summary: List a volume's snapshots
      tags: [volumes]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/SnapshotPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: volumes.snapshots.create
      summary: Take a snapshot of a volume
      tags: [volumes]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: antes-do-fechamento}
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
      responses: {'201': {$ref: '#/components/responses/Snapshot'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/webhooks:
    parameters: [{$ref: '#/components/parameters/org_id'}]
    get:
      operationId: webhooks.list
      summary: List webhooks
      tags: [webhooks]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/WebhookPage'}, default: {$ref: '#/components/responses/Problem'}}
    post:
      operationId: webhooks.create
      summary: Create a webhook
      tags: [webhooks]
      x-zero-permission: mutate
      parameters: [{$ref: '#/components/parameters/idempotency_key'}]
      requestBody:
        required: true
        content:
          application/json:
            example: {name: incidentes, url: 'https://hooks.example.com/incidentes', events: [incident.opened]}
            schema:
              type: object
              additionalProperties: false
              required: [name, url, events]
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                url: {type: string, format: uri}
                events: {type: array, items: {type: string, enum: [deployment.live, deployment.failed, incident.opened, job.failed]}}
      responses: {'201': {$ref: '#/components/responses/Webhook'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/webhooks/{webhook_id}:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/webhook_id'}]
    get:
      operationId: webhooks.get
      summary: Get a webhook
      tags: [webhooks]
      x-zero-permission: read
      responses: {'200': {$ref: '#/components/responses/Webhook'}, default: {$ref: '#/components/responses/Problem'}}
    patch:
      operationId: webhooks.update
      summary: Change or pause a webhook
      tags: [webhooks]
      x-zero-permission: mutate
      requestBody:
        required: true
        content:
          application/json:
            example: {enabled: false}
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 63}
                url: {type: string, format: uri}
                events: {type: array, items: {type: string, enum: [deployment.live, deployment.failed, incident.opened, job.failed]}}
                enabled: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Webhook'}, default: {$ref: '#/components/responses/Problem'}}

  /v1/orgs/{org_id}/webhooks/{webhook_id}/deliveries:
    parameters: [{$ref: '#/components/parameters/org_id'}, {$ref: '#/components/parameters/webhook_id'}]
    get:
      operationId: webhooks.deliveries.list
      summary: List a webhook's deliveries, newest first
      tags: [webhooks]
      x-zero-permission: read
      parameters: [{$ref: '#/components/parameters/cursor'}, {$ref: '#/components/parameters/limit'}]
      responses: {'200': {$ref: '#/components/responses/DeliveryPage'}, default: {$ref: '#/components/responses/Problem'}}
