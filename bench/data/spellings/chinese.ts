import type { Random } from '../random.js';
import { type Spelling, wordsOf } from './spelling.js';

const STOP_WORDS = wordsOf(`
  的 是 在 了 和 我 有 不 也 就 一个 可以 这 你 中 都 我们 上 会 对 要 为 到 与 他 而 这个 能 但 很 来 从 等 如果 没有 将 让 把 被 还
  或 更 并 自己 这些 因为 所以 什么 通过 已经 以及 就是 其 个 下 后 时 又 给 它 这样 但是 一些 不是 他们 那 才 再 最 只 还是 对于
  之 所 地 得 着 过 吗 呢 其中 然后 或者 虽然 而且 因此 为了 由于 非常 那么 每个 如何 怎么 为什么 其实 当然 甚至 只是 并且 之后`);

/** Real words make up most of the text, so that a dictionary cuts it as it cuts real text. */
const COMMON_WORDS = wordsOf(`
  使用 人 需要 问题 时间 工作 数据 内容 方法 系统 文件 用 做 说 大 多 好 学习 笔记 功能 信息 用户 进行 方式 技术 发展 生活 时候 开始
  知识 管理 中国 公司 产品 设计 支持 实现 提供 选择 不同 重要 过程 世界 社会 研究 工具 文章 能力 项目 代码 模型 分析 结果 情况 关系
  看 想 写 小 新 高 年 天 点 去 知道 觉得 认为 发现 成为 出现 可能 现在 今天 主要 简单 基本 直接 自动 设置 插件 应用 服务 网络 环境
  经济 市场 企业 国家 文化 历史 教育 科学 语言 软件 开发 程序 平台 资源 目标 任务 计划 价值 影响 作用 意义 原因 部分 方面 结构 类型
  理解 思考 阅读 写作 记录 整理 搜索 创建 添加 删除 修改 打开 显示 安装 配置 运行 处理 解决 完成 获得 提高 增加 减少 保持 改变 建立
  孩子 朋友 学生 老师 作者 读者 团队 个人 家庭 城市 地方 东西 事情 故事 经验 习惯 效率 质量 水平 标准 条件 机会 行为 活动 状态 变化
  书 家 钱 事 话 字 图 表 水 心 手 路 车 买 走 吃 听 找 学 读 长 快 难 少 低 老 真 先 前 外 内 次 种 条 本 月 日 万 三 两 十
  页面 链接 标签 目录 标题 文本 图片 视频 格式 模板 主题 版本 命令 参数 函数 变量 对象 属性 接口 模块 组件 框架 算法 逻辑 规则 模式
  电脑 手机 网站 浏览器 服务器 数据库 互联网 计算机 编辑器 操作系统 人工智能 文件夹 快捷键 程序员 工程师 关键词 图书馆 科学家 消费者
  政府 政策 法律 制度 组织 机构 部门 行业 领域 专业 大学 学校 课程 考试 论文 理论 概念 观点 思想 思维 精神 心理 情绪 感觉 态度 兴趣
  投资 成本 价格 收入 利润 资金 银行 金融 股票 风险 增长 消费 生产 销售 客户 品牌 广告 竞争 合作 创新 创业 商业 贸易 工业 农业 能源
  健康 身体 运动 睡眠 饮食 医生 医院 疾病 治疗 大脑 记忆 注意力 压力 生命 自然 动物 植物 地球 宇宙 空间 未来 过去 时代 世纪 年代 阶段
  介绍 说明 解释 描述 表示 表达 讨论 交流 沟通 分享 推荐 建议 要求 希望 喜欢 相信 决定 判断 比较 评价 总结 回顾 观察 关注 考虑 了解
  包括 包含 存在 属于 产生 形成 导致 引起 带来 帮助 利用 采用 根据 按照 经过 继续 结束 准备 尝试 坚持 放弃 接受 拒绝 避免 保护 控制
  输入 输出 下载 上传 保存 复制 同步 备份 更新 升级 发布 测试 调试 优化 部署 连接 访问 请求 返回 调用 执行 生成 转换 导入 导出 查询
  容易 困难 复杂 方便 清楚 明显 具体 抽象 完整 有效 正确 错误 安全 稳定 快速 丰富 特别 一般 普通 特殊 传统 现代 国际 全球 公共 独立
  核心 基础 关键 重点 细节 特点 优势 缺点 区别 联系 范围 程度 数量 速度 位置 方向 角度 层次 顺序 步骤 流程 方案 策略 原则 原理 机制
  电影 音乐 艺术 文学 小说 哲学 数学 物理 化学 生物 游戏 旅行 新闻 媒体 报告 会议 资料 材料 文档 日记 卡片 清单 表格 列表 字段 节点
  北京 上海 美国 日本 欧洲 英国 深圳 广州 中文 英语 父母 母亲 父亲 女人 男人 青年 人类 人们 人口 员工 领导 专家 同事 社区 群体 成员
  训练 计算 识别 预测 统计 实验 调查 证明 验证 检查 监控 维护 构建 定义 分类 排序 过滤 匹配 替换 合并 拆分 压缩 加密 编译 渲染 加载
  内存 硬盘 屏幕 键盘 鼠标 窗口 按钮 菜单 界面 终端 设备 硬件 芯片 信号 协议 地址 端口 账号 密码 权限 日志 缓存 索引 线程 进程 容器
  成功 失败 努力 成长 进步 幸福 快乐 痛苦 焦虑 孤独 自由 责任 道德 权利 利益 矛盾 冲突 危机 挑战 竞赛 战争 和平 革命 改革 开放 建设
  早上 晚上 昨天 明天 今年 去年 最近 目前 当时 以前 以后 小时 分钟 周末 春天 夏天 秋天 冬天 天气 阳光 空气 森林 河流 海洋 土地 道路
  房子 房间 厨房 桌子 衣服 咖啡 米饭 水果 蔬菜 汽车 火车 飞机 机场 商店 餐厅 公园 医疗 保险 工资 职业 面试 简历 合同 订单 物流 库存
  提出 提升 提醒 参加 参考 参与 达到 得到 遇到 找到 看到 感到 进入 离开 回来 回答 告诉 等待 寻找 追求 掌握 积累 培养 锻炼 练习 复习
  现象 事实 事件 案例 例子 答案 结论 证据 背景 前提 目的 需求 体验 效果 性能 规模 趋势 周期 比例 概率 指标 因素 元素 单位 整体 局部
  声音 颜色 形状 图像 照片 地图 符号 数字 文字 句子 段落 章节 词汇 语法 翻译 出版 编辑 评论 摘要 引用 注释 附件 邮件 消息 通知 订阅
  逐渐 始终 往往 通常 经常 几乎 完全 绝对 相对 确实 似乎 也许 终于 突然 立即 随时 共同 互相 分别 至少 尤其 仍然 依然 反而 毕竟 究竟
  深刻 广泛 严重 严格 积极 消极 主动 被动 灵活 准确 真实 合理 必要 充分 成熟 熟悉 陌生 优秀 美丽 安静 温暖 紧张 轻松 认真 仔细 耐心
  探索 创造 想象 反思 启发 鼓励 批评 承认 怀疑 忽略 忘记 依赖 适应 满足 限制 突破 扩展 缩小 推动 促进 阻止 破坏 恢复 调整 协调 分配
  实事求是 与众不同 循序渐进 举一反三 一目了然 显而易见 不可思议 理所当然 事半功倍 坚持不懈 潜移默化 根深蒂固 息息相关 随心所欲`);

const SUFFIXES = [...'性化者器人学家力率法式型量感度论员品区界'];
const PAIRS = COMMON_WORDS.filter((word) => word.length === 2);

/** The 3,755 characters of the first level of GB 2312, which are those in everyday use. */
function everydayCharacters(): string[] {
  const [firstRow, firstCell, cellsInARow] = [0xb0, 0xa1, 94];
  const codes = Array.from({ length: 3755 }, (_, place) => place).flatMap((place) => [
    firstRow + Math.floor(place / cellsInARow),
    firstCell + (place % cellsInARow),
  ]);
  return [...new TextDecoder('gbk').decode(Uint8Array.from(codes))];
}

/** Those of the common words first, so that made-up words mostly share their characters with real ones. */
const CHARACTERS = [...new Set([...COMMON_WORDS.join(''), ...everydayCharacters()])];

export const hanCharacter = (random: Random) => random.zipf(CHARACTERS, 150);

/** Rare words are mostly compounds of common ones. The others are like names, which no dictionary has. */
function coin(random: Random): string {
  const kind = random.fraction();
  if (kind < 0.1) return hanCharacter(random);
  if (kind < 0.6) return hanCharacter(random) + hanCharacter(random);
  if (kind < 0.8) return random.pick(PAIRS) + random.zipf(SUFFIXES, 5);
  return random.zipf(PAIRS, 50) + random.zipf(PAIRS, 50);
}

export const CHINESE: Spelling = {
  stopWords: STOP_WORDS,
  stopWordShare: 0.38,
  commonWords: COMMON_WORDS,
  endings: [],
  inflectedShare: 0,
  space: '',
  comma: '，',
  fullStop: '。',
  coin,
};
