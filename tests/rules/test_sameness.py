import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.rules.sameness import rule_terms, same_rule

SAME = [
    ("Run the migrations before the tests.", "Always run migrations first, then the tests"),
    ("Run the migrations before the tests.", "Before testing, run the migrations"),
    ("Run the migrations before the tests.", "- run the tests after the migrations"),
    ("Run the tests before pushing.", "Never push without running the test suite."),
    ("Run the linter before each commit.", "Before you commit, always lint."),
    ("Use pnpm, not npm.", "Prefer pnpm over npm."),
    ("Use pnpm instead of npm.", "Don’t use npm, use pnpm."),
    ("Use pnpm.", "ALWAYS use `pnpm`, because npm breaks the lockfile."),
    ("Never push to main.", "Do not push directly to main"),
    ("Never edit the lockfile by hand.", "Don't manually modify the lock file."),
    ("Open pull requests as drafts.", "Open PRs as drafts"),
    ("Update the docs when you add a route.", "Whenever you add a route, update the documentation."),
    ("Verify the GIF is animated.", "Make sure to check that GIFs are animated."),
    ("Don't forget to bump the version.", "Remember to bump the version."),
    ("Retry three times.", "Retry 3 times."),
    ("Release:\n1. Bump the version\n2. Tag it", "Release:\r\n- bump the version\r\n- tag"),
    ("Ejecuta los tests antes de hacer commit.", "Antes de hacer commit, ejecuta siempre los tests."),
    ("Jalankan tes sebelum commit.", "Sebelum commit, selalu jalankan tes."),
    ("Never force push to main.", "Don't force-push to the main branch in this repo."),
    ("Ask before deleting a branch.", "Check with me before removing a branch."),
    ("Ask before deleting a branch.", "Never delete a branch without asking me first."),
    ("Update the changelog in every PR.", "Always update CHANGELOG.md for each pull request"),
    ("Never add emoji to commit messages.", "Stop putting emojis in commit messages."),
    ("Verify the GIF is animated.", "Confirm that the GIF is actually animated."),
    ("Run the migrations before the tests.", "Run migrations first, and only then run tests."),
    ("Run the migrations before the tests.", "Don't run the tests until you have run the migrations."),
    ("Add a regression test for every bug fix.", "Include a regression test with each bug fix."),
    ("Keep PRs small.", "Keep pull requests small, they are easier to review."),
    ("Run the tests before pushing.", "Run the tests before pushing your changes, no exceptions."),
    ("Never commit to main.", "Committing to main is not allowed."),
    ("Usa pnpm en vez de npm.", "Utiliza pnpm en lugar de npm."),
    ("Gunakan pnpm, bukan npm.", "Pakai pnpm, jangan npm."),
    ("コミットの前にテストを実行して。", "コミットする前に必ずテストを実行してください。"),
    ("提交之前先跑测试。", "每次提交前都要跑测试。"),
    ("รันเทสต์ก่อน commit", "ให้รันเทสต์ก่อน commit เสมอ"),
    ("提交前先跑测试。", "请提交前先跑测试"),
    ("Write commit messages in English.", "Commit messages should be in English."),
    ("Add type hints to new functions.", "New functions need type hints."),
    ("Add a test for every bug fix.", "When you fix a bug, write a test."),
    ("Verify the GIF is animated.", "Make sure the GIF is really animated."),
    ("Use pathlib instead of os.path.", "Prefer pathlib to os.path."),
    ("Do not use emojis in commit messages.", "Keep emojis out of commit messages."),
    ("Never commit .env files.", ".env files should never be committed."),
    ("Keep answers short.", "Keep your responses brief."),
    ("Never edit generated files.", "Leave generated files alone."),
    ("Use conventional commits.", "Stick to conventional commits."),
    ("Read the file before editing it.", "Never edit a file without reading it first."),
    ("Never force push.", "Like I said, no force pushing."),
    ("Tell me when a test is flaky.", "Let me know if a test is flaky."),
    ("Always use pnpm.", "Use pnpm, not npm."),
    ("Never commit secrets.", "Don't put secrets in commits."),
    ("Ask before pushing.", "Don't push without my permission."),
    ("Keep functions under 40 lines.", "Functions should be under 40 lines."),
    ("Crop screenshots before attaching them.", "Before you attach a screenshot, crop it."),
    ("Do not mock the database in tests.", "Tests should never mock the database."),
    ("Bump the version before tagging.", "Bump the version first and tag afterwards."),
    ("Don't use tabs, use spaces.", "Always use spaces."),
]
DIFFERENT = [
    ("Always squash commits.", "Never squash commits."),
    ("Use pnpm instead of npm.", "Use npm instead of pnpm."),
    ("Prefer tabs over spaces.", "Prefer spaces over tabs."),
    ("Run the migrations before the tests.", "Run the tests before the migrations."),
    ("Run the migrations before the tests.", "Run the migrations after the tests."),
    ("Never deploy before the backup.", "Never deploy after the backup."),
    ("Run the tests before committing.", "Run the tests before pushing."),
    ("Run the tests before committing.", "Run the tests."),
    ("Run the tests.", "Run the integration tests."),
    ("Run the migrations first.", "Run the migrations."),
    ("Wrap lines at 80 columns.", "Wrap lines at 100 columns."),
    ("Target Python 3.11.", "Target Python 11.3."),
    ("Keep images under 1 MB.", "Keep images over 1 MB."),
    ("Turn the cache on.", "Turn the cache off."),
    ("Convert PNG to WebP.", "Convert WebP to PNG."),
    ("Merge main into the branch.", "Merge the branch into main."),
    ("Rebase main on develop.", "Rebase develop on main."),
    ("Use tabs for Go and spaces for Python.", "Use spaces for Go and tabs for Python."),
    ("Never use npm, yarn or bun.", "Use yarn or bun, never npm."),
    ("Delete branches with git branch -d.", "Delete branches with git branch -D."),
    ("Never use `git add -A`.", "Never use `git add .`"),
    ("Never use `any`.", "Never use `as`."),
    ("Commit with a signature.", "Commit without a signature."),
    ("Push when the tests pass.", "Push unless the tests pass."),
    ("Deploy on Fridays.", "Only deploy on Fridays."),
    ("Run the tests and the linter.", "Run the tests or the linter."),
    ("Stop the server before testing.", "Run the server before testing."),
    ("Release:\n1. Bump the version\n2. Tag it", "Release:\n1. Tag it\n2. Bump the version"),
    ("Pushe auf main.", "Pushe auf main nicht."),
    ("Pakai pnpm.", "Jangan pakai pnpm."),
    ("直接推送到主分支。", "不要直接推送到主分支。"),
    ("mainにプッシュして。", "mainにプッシュしないで。"),
    ("Run all the tests.", "Run some of the tests."),
    ("Copy from staging to prod.", "Copy from prod to staging."),
    ("Copy the data to prod.", "Copy the data from prod."),
    ("Test the sign in page.", "Test the sign up page."),
    ("Rebase your branch.", "Rebase my branch."),
    ("Don't commit and push.", "Don't commit, push."),
    ("Don't ask before pushing.", "Don't push without asking."),
    ("Never add migrations.", "Never run migrations."),
    ("You must run the tests.", "You don't have to run the tests."),
    ("Committing to main is allowed.", "Committing to main is not allowed."),
    ("提交前跑测试。", "提交后跑测试。"),
    ("先跑测试再提交。", "先提交再跑测试。"),
    ("コミットの前にテストして。", "コミットの後にテストして。"),
    ("push เข้า main", "ห้าม push เข้า main"),
    ("If a test is flaky, it is a blocker.", "If a test is flaky, it is fine."),
    ("Write commit messages in English.", "Commit messages should not be in English."),
    ("Add type hints to new functions.", "New functions don't need type hints."),
    ("Add a test for every bug fix.", "Run the tests for every bug fix."),
    ("Verify the GIF is animated.", "Make sure the GIF is not animated."),
    ("Use pathlib instead of os.path.", "Prefer os.path to pathlib."),
    ("Do not use emojis in commit messages.", "Keep emojis in commit messages."),
    ("Never commit .env files.", ".env files should always be committed."),
    ("Never write tests.", "Never run tests."),
    ("Add tests before refactoring.", "Test before refactoring."),
    ("Use pnpm.", "Use npm, not pnpm."),
    ("Use pnpm, not npm.", "Use pnpm, not yarn."),
    ("Run the tests.", "Run the tests, never push to main."),
    ("Use pnpm.", "Use pnpm instead of npm in CI."),
    ("Never use npm.", "Use pnpm, not npm."),
    ("Ask before pushing.", "Push without my permission."),
    ("Write docstrings for public functions.", "Public functions must not have docstrings."),
    ("Crop screenshots before attaching them.", "After you attach a screenshot, crop it."),
    ("Replace tabs with spaces.", "Replace spaces with tabs."),
    ("The client needs the server.", "The server needs the client."),
    ("Don't follow symlinks.", "Don't use symlinks."),
    ("Create the file.", "Write to the file."),
    ("Clean up the code.", "Delete the code."),
    ("Use HTTP.", "Use HTTP over TLS."),
    ("Don't use tabs, use spaces.", "Use tabs."),
    ("Do it.", "Do that."),
]


@pytest.mark.parametrize(("a", "b"), SAME)
def test_a_rule_in_other_words_is_the_same(a, b):
    assert same_rule(a, b)
    assert same_rule(b, a)
    assert rule_terms(a) == rule_terms(b)


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_an_opposite_reversed_or_narrower_rule_is_different(a, b):
    assert not same_rule(a, b)
    assert not same_rule(b, a)


def test_terms_leave_out_grammar_emphasis_and_the_rejected_alternative():
    assert rule_terms("Always use pnpm instead of npm, please.") == {"pnpm"}


@given(st.text(max_size=80))
def test_any_text_is_the_same_as_itself(text):
    assert same_rule(text, text)


@given(st.sampled_from(SAME + DIFFERENT), st.sampled_from(SAME + DIFFERENT))
def test_the_order_of_the_two_rules_does_not_matter(one, other):
    assert same_rule(one[0], other[1]) == same_rule(other[1], one[0])
