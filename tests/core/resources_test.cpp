#include "core/support/resources.h"

#include <QTemporaryDir>
#include <QTest>
#include <thread>

#include "tests/support/files.h"

using namespace temper;
namespace fs = std::filesystem;

class ResourcesTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

  fs::path root() const { return folder_->path().toStdString(); }

  void write(const fs::path& file, const std::string& text) const {
    create_directories((root() / file).parent_path());
    test::writeFile(root() / file, text);
  }

private slots:
  void init() { folder_.emplace(); }

  void withoutLimitsEveryPhysicalCoreCounts() {
    const int cores = usableCores(root());
    QVERIFY(cores >= 1);
    QVERIFY(cores <= static_cast<int>(std::thread::hardware_concurrency()));
    write("proc/self/cgroup", "0::/job\n");
    write("sys/fs/cgroup/job/cpu.max", "max 100000\n");
    write("sys/fs/cgroup/job/memory.max", "max\n");
    QCOMPARE(usableCores(root()), cores);
    QVERIFY(!bytesLeftInControlGroup(root()));
  }

  void theTightestGroupOfVersion2Holds() {
    write("proc/self/cgroup", "0::/job/step\n");
    write("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
    write("sys/fs/cgroup/job/memory.max", "5000\n");
    write("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\n");
    write("sys/fs/cgroup/job/step/memory.max", "9000\n");
    QCOMPARE(usableCores(root()), 1);
    QCOMPARE(bytesLeftInControlGroup(root()), 4000);
  }

  void aContainerOfVersion1HasItsGroupAtTheTop() {
    write("proc/self/cgroup", "5:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n2:cpuset:/docker/1\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    write("sys/fs/cgroup/memory/memory.stat", "cache 3000\ntotal_rss 2000\n");
    QCOMPARE(usableCores(root()), 1);
    QCOMPARE(bytesLeftInControlGroup(root()), 3000);
  }
};

QTEST_GUILESS_MAIN(ResourcesTest)
#include "resources_test.moc"
