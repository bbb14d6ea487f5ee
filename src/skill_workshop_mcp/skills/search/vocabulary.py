"""What a workspace's own skills cannot teach: which words say little, and which say the same thing."""

FILLER = """
    able actual add ago ahead alright amazing awesome back bad best better big bit bye carry cheers come continue cool
    correct currently definitely easy enough exactly excellent far feel fine first forget give glad go good great guess
    guy ha haha happen happy hello help hey hi hm hmm hold hope idea keep kind know last later least leave less like
    likely little lol look lot love make mean mind moment need new next nice nope oh ok okay old one oops perfect
    possible pretty probably proceed properly put quick ready real remember right run say second see seem simple small
    soon sorry sound start stop stuff super sure take tell thank thanks thing think three thx time today together
    tomorrow tonight try two wait want way well whole wish wonder work worry wow wrong yeah yep yes yesterday yup
    bagus baik dong kasih lanjut makasih oke terima ya bien bueno gracias hola vale danke gut hallo ja nein weiter
"""
"""Words of conversation, which name no subject."""

FILLER_WITHOUT_SPACES = """
    ขอบคุณ ครับ ค่ะ หน่อย ช่วย ให้ ได้ ก่อน ทุกครั้ง โอเค 谢谢 好的 继续 不要 一下 一个 这个 那个 可以 之前 之后 什么 怎么 帮我
"""
"""The same in Thai and Chinese."""

COMMON = """
    accept across act action activate active afternoon allow alone amount answer anywhere app appear apply approach area
    arrive ask attempt available avoid away base basic become begin behind believe black block blue body book bottom box
    break bring build call care careful case catch cause change check choice choose clean clear close code common
    company compare complete consider contain content copy count couple course cover create current cut daily data date
    day deal decide default define describe detail different direct double down draw drop early edit eight empty enable
    end ensure enter entire evening exact example exist expect explain extra fact fail fall family fast field figure
    file fill final find finish fit five fix flag flow folder follow force form four free fresh friend front full
    function general green ground group grow half hand handle hard head hear high hit home hour house huge important
    improve include info information input inside item job join key large late latest learn left level life light line
    list live local long lose low main manual mark match matter meet mention method middle minute miss mode month
    morning move multiple name near night nine normal note number offer open option order output outside page paragraph
    part pass past people person pick piece place plain plan play point prefer prepare present previous print problem
    process produce project provide public pull question raise reach read reason receive recent red reduce remove rename
    repeat replace reply require rest result return room root round rule safe save send sense sentence separate set
    setup seven several share short show side single six size skill skip slow sort source speak special specific spend
    stand standard state stay step store straight strong suggest support switch system tag talk target task team ten
    text third title tool top total touch true false turn type understand update useful user usual value variable
    version view walk watch week white wide word world write year
"""
"""Everyday words, which hint at a subject only together."""

GENERIC = """
    ask best checklist convention correction cover description guidance guide guideline handle help helper howto
    instruction involve learned lesson management mention name need pattern playbook practice procedure process project
    repeatable reusable rule runbook step task tip trigger user want work workflow
"""
"""Words that skills use of themselves, whatever they are about."""

ALIASES = """
    k8s, kubernetes, kube, kubectl; pr, pull request, mr, merge request; db, database; repo, repository, codebase;
    auth, authentication, authn, login, signin; authz, authorization; config, configuration, cfg, conf;
    doc, documentation; env, environment; prod, production; dev, development; dep, dependency; pkg, package;
    lib, library; js, javascript; ts, typescript; py, python; golang, go module; rb, ruby; c#, csharp; f#, fsharp;
    c++, cpp; dotnet, asp net; postgres, postgresql, psql, pg; mongo, mongodb; tf, terraform; gh, github;
    ci, continuous integration; cd, continuous delivery, continuous deployment; e2e, end end; a11y, accessibility;
    i18n, internationalization, l10n, localization; o11y, observability; perf, performance; infra, infrastructure;
    iac, infrastructure code; ui, user interface; ux, user experience; cli, command line; ml, machine learning;
    ai, artificial intelligence; llm, language model; rag, retrieval augmented; tdd, test driven; bdd, behavior driven;
    ddd, domain driven; qa, quality assurance; spec, specification; msg, message; img, image, picture, photo, pic;
    dir, directory, folder; cert, certificate; creds, credential; vuln, vulnerability, cve; ssl, tls, https;
    sso, single sign; 2fa, mfa, two factor; jwt, json web token; vm, virtual machine; venv, virtualenv, virtual
    environment; regex, regexp, regular expression; md, markdown; yml, yaml; xlsx, xls, excel, spreadsheet;
    pptx, ppt, powerpoint; docx, word document; swagger, openapi; aws, amazon web services; gcp, google cloud;
    rn, react native; ws, websocket; param, parameter, arg, argument; var, variable; func, fn, function;
    err, error; async, asynchronous; sync, synchronize; stats, statistics; admin, administrator; app, application;
    lint, linter; format, formatter; parse, parser; debug, debugger; scrape, scraper, crawl, crawler; email, mail;
    color, colour; behavior, behaviour; license, licence; catalog, catalogue; center, centre; gray, grey;
    seo, search engine; kpi, key performance indicator; slo, service level objective; sla, service level agreement;
    adr, architecture decision; prd, product requirements; rca, root cause; pii, personal data; oom, memory error;
    ota, over air; vc, venture capital; twitter, tweet; changelog, release notes; docker, dockerfile;
    postmortem, post mortem; oncall, pager; finetune, fine tune; frontend, front end; backend, back end
"""
"""Spellings of one thing. Groups end at a semicolon."""

RELATIVES = """
    bug, defect, debug, crash, broken, troubleshoot; error, exception, failure; slow, performance, latency, optimize,
    speed, faster, bottleneck; test, spec, pytest, jest, vitest; flaky, intermittent, unreliable; mock, stub, fake;
    deploy, release, ship, rollout, publish, launch; rollback, revert, undo; upgrade, bump, migrate, modernize;
    delete, remove, erase, wipe, purge, drop; refactor, simplify, cleanup, tidy, restructure; review, audit, inspect,
    critique; verify, validate, confirm; scaffold, bootstrap, boilerplate, template, starter; install, setup;
    secure, vulnerability, harden, exploit, attack, hack; secret, credential, password, api key; permission, access
    control, authorization, rbac, role; encrypt, cryptography; compliance, regulation, regulatory; privacy, gdpr, pii;
    monitor, observability, alert, telemetry; log, logger; incident, outage, downtime; retry, backoff, resilience;
    cache, memoize; concurrent, parallel, async, thread; queue, broker, kafka, rabbitmq; cron, schedule, nightly,
    recurring; container, docker; cluster, kubernetes, pod; pipeline, ci; git, commit; merge, rebase;
    dependency, package, library; npm, pnpm, yarn; pip, uv, poetry; endpoint, api, route; database, sql;
    schema, column, migration; etl, warehouse, data pipeline; backup, restore, snapshot; issue, ticket;
    plan, roadmap, breakdown; brainstorm, ideate; architecture, system design; legacy, outdated, deprecated, stale;
    documentation, readme; summary, summarize, recap, digest; research, investigate; evaluate, eval, benchmark, score,
    grade; train, finetune; embedding, vector; agent, subagent; chatbot, bot, assistant; ui, frontend, interface;
    css, style, stylesheet; font, typography; color, palette, theme; animate, motion, transition; responsive,
    breakpoint; accessibility, screen reader, wcag, aria; mobile, phone, ios, android; ios, iphone, ipad;
    website, site, webpage, web; browser, chrome, playwright; chart, graph, plot, visualization; diagram, flowchart;
    slide, deck, presentation, powerpoint; video, clip, movie, footage; audio, sound, voice, speech; screenshot,
    screen capture; image, logo, icon, illustration; blog, article, essay; translate, localization; convert, transform;
    payment, billing, invoice, checkout, subscription, refund; cost, spend, budget, expense, price; revenue, financial;
    customer, client; competitor, competitive, rival; investor, fundraising, vc; sales, lead, prospect; marketing,
    campaign, advertising; hire, recruit, employment; contract, agreement, legal; meeting, agenda, calendar; vendor,
    supplier; inventory, stock; shipment, freight, logistics, carrier; forecast, predict; health, medical, clinical,
    patient, healthcare; paper, literature, academic; blockchain, crypto, ethereum, solidity, web3; network, router,
    firewall; shell, bash, zsh, terminal; metric, kpi, analytics; duplicate, dedupe; onboarding, newcomer
"""
"""Words that often stand in for each other."""

AMBIGUOUS = """
    account address alert array assign attach background bar board border card cell channel character class client
    collapse column comment compress context control convert cursor description design display document dry element
    event export extension filter fit frame gateway google handler header history host index integer
    issue label language layer layout length limit link load lock map marker master member memory message method model
    module native network node object os package panel pattern pin platform pool port position post profile
    property range rate react record reference report request resource response restart role row scale scope screen
    search section security seed selector server service session sign snapshot space split stack status stream
    string subject tab table template thread token track tree unit volume window worker wrap
    monday tuesday wednesday thursday friday saturday sunday weekend
"""
"""Words with several senses. One of them alone does not tie a prompt to a rule."""
