# The 44 studies of Table 5 in Parlanti and Catania. `key` is the paper's citation key: the text that
# these facts come from has no reference list. A `title` and `link` are those of the work in public
# bibliographies that fits the key, the first author and the year, and are left out where none was found.
format: 1
studies:
  - {key: fengWeightedIntrusionDetection2021, authors: Feng and Dou, year: 2021,
     category: S.1, real_time: false, classification: Binary, method: Classic ML}
  - {key: emanetEnsembleLearningBased2023, authors: Emanet et al., year: 2023,
     category: S.1, real_time: false, classification: Binary, method: Classic ML}
  - {key: mbonaDetectingZeroDayIntrusion2022, authors: Mbona and Eloff, year: 2022,
     category: S.1, real_time: false, classification: Multiclass, method: ML,
     link: "https://doi.org/10.1109/ACCESS.2022.3187116",
     title: "Detecting zero-day intrusion attacks using semi-supervised machine learning approaches"}
  - {key: liuIntrusionDetectionImbalanced2021, authors: Liu et al., year: 2021,
     category: S.1, real_time: false, classification: Multiclass, method: ML and DL,
     link: "https://doi.org/10.1109/ACCESS.2020.3048198",
     title: "Intrusion detection of imbalanced network traffic based on machine learning and deep learning"}
  - {key: aliDeepLearningVs2025, authors: Ali et al., year: 2025,
     category: S.1, real_time: false, classification: Multiclass, method: ML and DL,
     link: "https://doi.org/10.3390/app15041903",
     title: "Deep learning vs. machine learning for intrusion detection in computer networks: A comparative study"}
  - {key: sethNovelTimeEfficient2021, authors: Seth et al., year: 2021,
     category: S.1, real_time: true, classification: Binary, method: Classic ML}
  - {key: thirimanneDeepNeuralNetwork2022, authors: Thirimanne et al., year: 2022,
     category: S.1, real_time: true, classification: Binary, method: DL}
  - {key: lo2021egraphsage, authors: Lo et al., year: 2021,
     category: S.2, real_time: false, classification: Binary and multiclass, method: Static GNN,
     link: "https://arxiv.org/abs/2103.16329",
     title: "E-GraphSAGE: A graph neural network based intrusion detection system for IoT"}
  - {key: xuApplyingSelfsupervisedLearning2024, authors: Xu et al., year: 2024,
     category: S.2, real_time: false, classification: Binary and multiclass, method: Static GNN,
     link: "https://doi.org/10.1016/j.comnet.2024.110495",
     title: "Applying self-supervised learning to network intrusion detection for network flows with graph neural network"}
  - {key: dengEdgefeaturedMultihopAttention2025, authors: Deng and Hang, year: 2025,
     category: S.2, real_time: false, classification: Binary and multiclass, method: Static GNN,
     link: "https://doi.org/10.1016/j.cose.2024.104132",
     title: "Edge-featured multi-hop attention graph neural network for intrusion detection system"}
  - {key: dingDivideConquerCoalesce2024, authors: Ding et al., year: 2024,
     category: S.2, real_time: true, classification: Multiclass, method: MPGNN,
     link: "https://doi.org/10.1145/3589334.3645457",
     title: "Divide, conquer, and coalesce: Meta parallel graph neural network for IoT intrusion detection at scale"}
  - {key: shang_discovering_2021, authors: Shang et al., year: 2021,
     category: T.1, real_time: false, classification: Binary, method: CNN + LSTM}
  - {key: Sadeghzadeh2021-Adversarial, authors: Sadeghzadeh et al., year: 2021,
     category: T.1, real_time: false, classification: Multiclass, method: 1D-CNN,
     link: "https://arxiv.org/abs/2003.01261",
     title: "Adversarial network traffic: Towards evaluating the robustness of deep-learning-based network traffic classification"}
  - {key: chen_novel_2023, authors: Chen et al., year: 2023,
     category: T.1, real_time: false, classification: Multiclass, method: BiTCN,
     title: "A novel detection model for abnormal network traffic based on bidirectional temporal convolutional network"}
  - {key: wang2025imagtids, authors: Wang et al., year: 2025,
     category: T.1, real_time: false, classification: Multiclass, method: CNN + Transformer}
  - {key: Ghadermazi2025, authors: Ghadermazi et al., year: 2025,
     category: T.1, real_time: true, classification: Binary, method: CNN,
     link: "https://doi.org/10.1109/TBDATA.2024.3403394",
     title: "Towards real-time network intrusion detection with image-based sequential packets representation"}
  - {key: cai_malicious_2024, authors: Cai et al., year: 2024,
     category: T.2, real_time: false, classification: Multiclass, method: BiTCN + attention}
  - {key: wang_spatial-temporal_2024, authors: Wang et al., year: 2024,
     category: T.2, real_time: false, classification: Multiclass, method: 1D-CNN + LSTM teacher-student}
  - {key: ren_canet_2023, authors: Ren et al., year: 2023,
     category: T.2, real_time: false, classification: Binary and multiclass, method: CNN + self-attention}
  - {key: zavrakFlowbasedIntrusionDetection2023, authors: Zavrak and Iskefiyeli, year: 2023,
     category: T.2, real_time: true, classification: Binary, method: LSTM-based encoder-decoder}
  - {key: han_network_2023, authors: Han et al., year: 2023,
     category: T.2, real_time: true, classification: Multiclass, method: Timestamp smoothing + DNN,
     link: "https://doi.org/10.1016/j.cose.2023.103171",
     title: "Network intrusion detection based on n-gram frequency and time-aware transformer"}
  - {key: fouladi2020ddos, authors: Fouladi et al., year: 2020,
     category: T.3, real_time: false, classification: Binary, method: Statistical analysis + Chaos theory}
  - {key: rajeshkannaUnifiedDeepLearning2021, authors: Rajesh Kanna and Santhi, year: 2021,
     category: T.3, real_time: false, classification: Binary, method: OCNN + LSTM,
     title: "Unified deep learning approach for efficient intrusion detection system using integrated spatial-temporal features"}
  - {key: li2021dct, authors: Li et al., year: 2021,
     category: T.3, real_time: false, classification: Binary, method: DCT-GAN,
     link: "https://ieeexplore.ieee.org/abstract/document/9626552",
     title: "DCT-GAN: Dilated convolutional transformer-based GAN for time series anomaly detection"}
  - {key: wang_robust_2023, authors: Wang et al., year: 2023,
     category: T.3, real_time: false, classification: Binary, method: Temporal transformer + encoder-decoder,
     title: "Robust unsupervised network intrusion detection with self-supervised masked context reconstruction"}
  - {key: king2023euler, authors: King and Huang, year: 2023,
     category: T.3, real_time: false, classification: Binary, method: GNN + GRU,
     link: "https://doi.org/10.1145/3588771",
     title: "Euler: Detecting network lateral movement via scalable temporal link prediction"}
  - {key: syed_fog-cloud_2023, authors: Syed et al., year: 2023,
     category: T.3, real_time: false, classification: Binary, method: RNNs}
  - {key: da_silva_ruffo_generative_2025, authors: da Silva Ruffo et al., year: 2025,
     category: T.3, real_time: false, classification: Binary, method: "GAN (LSTM, 1D-CNN, and TCN layers)",
     title: "Generative adversarial networks to detect intrusion and anomaly in IP flow-based networks"}
  - {key: o_lopes_network_2023, authors: Lopes et al., year: 2023,
     category: T.3, real_time: false, classification: Multiclass, method: Convolutional that capture temporality,
     title: "Network intrusion detection based on the temporal convolutional model"}
  - {key: shi2023multimodal, authors: Shi et al., year: 2023,
     category: T.3, real_time: false, classification: Multiclass, method: CNN + LSTM}
  - {key: saikamEESNNHybridDeep2024, authors: Saikam and Ch, year: 2024,
     category: T.3, real_time: false, classification: Multiclass, method: DenseNet169 + SATNet,
     link: "https://doi.org/10.1109/ACCESS.2024.3350197",
     title: "EESNN: Hybrid deep learning empowered spatial-temporal features for network intrusion detection system"}
  - {key: bukhari2024secure, authors: Bukhari et al., year: 2024,
     category: T.3, real_time: false, classification: Multiclass, method: SCNN + BiLSTM,
     title: "Secure and privacy-preserving intrusion detection in wireless sensor networks: Federated learning with SCNN-Bi-LSTM for enhanced reliability"}
  - {key: susilo2025intelligent, authors: Susilo et al., year: 2025,
     category: T.3, real_time: false, classification: Multiclass, method: AE + LSTM + CNN,
     link: "https://doi.org/10.3390/s25020580",
     title: "Intelligent intrusion detection system against various attacks based on a hybrid deep learning algorithm"}
  - {key: halbouniCNNLSTMHybridDeep2022, authors: Halbouni et al., year: 2022,
     category: T.3, real_time: false, classification: Binary and multiclass, method: CNN + LSTM,
     link: "https://doi.org/10.1109/ACCESS.2022.3206425",
     title: "CNN-LSTM: Hybrid deep neural network for network intrusion detection system"}
  - {key: wanjau_discriminative_2023, authors: Wanjau et al., year: 2023,
     category: T.3, real_time: false, classification: Binary and multiclass, method: CNN + BiLSTM}
  - {key: wu_active_2024, authors: Wu et al., year: 2024,
     category: T.3, real_time: false, classification: Binary and multiclass, method: CNN + BiLSTM + DQN,
     title: "An active learning framework using deep Q-network for zero-day attack detection"}
  - {key: logeswari2025comprehensive, authors: Logeswari et al., year: 2025,
     category: T.3, real_time: false, classification: Binary and multiclass, method: CapsNets + RNN,
     title: "A comprehensive approach to intrusion detection in IoT environments using hybrid feature selection and multi-stage classification techniques"}
  - {key: kimAIIDSApplicationDeep2020, authors: Kim et al., year: 2020,
     category: T.3, real_time: true, classification: Binary, method: CNN + LSTM,
     link: "https://doi.org/10.1109/ACCESS.2020.2986882",
     title: "AI-IDS: Application of deep learning to real-time web intrusion detection"}
  - {key: liu2021fast, authors: Liu et al., year: 2021,
     category: T.3, real_time: true, classification: Binary, method: WL for directed graphs}
  - {key: zhangModelIntrusionDetection2020, authors: Zhang et al., year: 2020,
     category: T.3, real_time: true, classification: Binary, method: MSCNN + LSTM,
     link: "https://www.sciencedirect.com/science/article/pii/S0167404819302214",
     title: "Model of the intrusion detection system based on the integration of spatial-temporal features"}
  - {key: psychogyiosDeepLearningIntrusion2024, authors: Psychogyios et al., year: 2024,
     category: T.3, real_time: true, classification: Binary, method: CNN + LSTM + attention,
     link: "https://doi.org/10.3390/fi16030073",
     title: "Deep learning for intrusion detection systems (IDSs) in time series data"}
  - {key: jinSwiftIDSRealtimeIntrusion2020, authors: Jin et al., year: 2020,
     category: T.3, real_time: true, classification: Binary and multiclass, method: LightGBM + temporal statistic features,
     title: "SwiftIDS: Real-time intrusion detection system based on LightGBM and parallel intrusion detection mechanism"}
  - {key: duan2023application, authors: Duan et al., year: 2023,
     category: T.3, real_time: true, classification: Binary and multiclass, method: GNN + GRU,
     link: "https://doi.org/10.1109/TIFS.2022.3228493",
     title: "Application of a dynamic line graph neural network for intrusion detection with semisupervised learning"}
  - {key: niknamiEnhancedMetaIDSAdaptive2025, authors: Niknami et al., year: 2025,
     category: T.3, real_time: true, classification: Binary and multiclass, method: DL}

# Figures whose plotted values the text does not give, with what it says of them.
unrecoverable:
  - number: 4
    title: Datasets that the studies use
    missing: The text does not say which study uses which dataset.
    reported: >-
      CIC-IDS2017, UNSW-NB15 and NSL-KDD are used most, and the Canadian Institute for Cybersecurity's
      datasets lead as a family.
  - number: 5
    title: Datasets by year of study
    missing: The text does not say which study uses which dataset.
    reported: >-
      UNSW-NB15 and CIC-IDS2017 are still common in studies of 2024 and 2025, beside newer datasets such as
      BoT-IoT, ToN-IoT and CIC-IoT2023.
  - number: 7
    title: Metrics that the studies report
    missing: The text does not say which study reports which metric.
    reported: >-
      Recall, F1, accuracy and precision lead, in the latest studies too. Error rates, running times and the
      area under the ROC curve are less common.

# The datasets of Figure 6, and the tactic that the paper says they lean to.
most_used_datasets: [cic-ids2017, nsl-kdd, unsw-nb15]
leaning: TA0040
